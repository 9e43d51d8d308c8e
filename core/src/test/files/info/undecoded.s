// Each format says when words did not decode.
// RUN: wavesmith info -mcpu=gfx900 %s | FileCheck %s
// RUN: wavesmith info -mcpu=gfx900 --html %s | FileCheck %s
// RUN: wavesmith info -mcpu=gfx900 --format=json %s | FileCheck %s --check-prefix=JSON
// CHECK:     2 words did not decode
// CHECK-NOT: did not decode
// JSON:      "undecodedWords": 2,
// JSON:      "undecodedWords": 0,

.type odd,@function
odd:
  .long 0xbfff0000
  s_nop 0
  .long 0xbfff0000
  s_endpgm
.type plain,@function
plain:
  s_endpgm
