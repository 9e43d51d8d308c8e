// A function does not outgrow a .size that is a number.
// RUN: not wavesmith fix -mcpu=gfx900:xnack- %s -o %t.s 2>&1 | FileCheck --check-prefix=LEFT %s
// RUN: grep -v '^//' %t.s | FileCheck %s

// LEFT: hint: not mended, since the .size of fixed is a number, which the edit outgrows
// LEFT-NOT: not mended
// CHECK: fixed:
// CHECK-NEXT: ds_read_b32
// CHECK-NEXT: v_mov_b32
.type fixed,@function
fixed:
  ds_read_b32 v1, v0
  v_mov_b32 v2, v1
  s_endpgm
.size fixed, 16

// CHECK: measured:
// CHECK-NEXT: ds_read_b32
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
.type measured,@function
measured:
  ds_read_b32 v1, v0
  v_mov_b32 v2, v1
  s_endpgm
.size measured, .-measured
