// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %s -o %t
// RUN: llvm-objdump -dr %t | FileCheck %s --strict-whitespace
// RUN: llvm-objdump --disassemble-symbols=loop --symbolize-operands %t | FileCheck %s --check-prefix=LABELS
// RUN: not llvm-objdump -d %s 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: error: '{{.*}}': The file was not recognized as a valid object file

// CHECK: 0000000000000000 <.text>:
// CHECK-NEXT: s_mov_b32 s0, lit(0x0)                                     // 000000000000: BE8000FF 00000000
// CHECK-NEXT: 0000000000000004:  R_AMDGPU_ABS32_LO	far+0x8
  s_mov_b32 s0, far@abs32@lo+8
// CHECK: 0000000000000008 <loop>:
// CHECK-NEXT: s_branch loop {{.*}}: BF82FFFF{{$}}
// CHECK-NEXT: s_branch 4 {{.*}}: BF820004 <loop+0x18>
// CHECK-NEXT: .long 0xffffffff
// CHECK-NEXT: ...
// LABELS: s_branch L0
// LABELS: 0000000000000020 <L0>:
loop:
  s_branch loop
  s_branch 1f
  .long -1, 0, 0, 0
1:
  s_endpgm
// CHECK: 24: 41 42 00 00                     AB..
  .type data,@object
data:
  .long 0x4241
// CHECK: .byte 0x01, 0x02 {{.*}}: 01 02
tail:
  .byte 1, 2
