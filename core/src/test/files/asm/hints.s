// RUN: not wavesmith asm -mcpu=gfx942 -c %s -o %t.o 2>&1 | FileCheck %s

s_movk_i32 s0, later
// CHECK: hint: operand 2 must be a 16-bit integer; 'later' has no value at this point
s_load_dword s0, s[0:1], later
// CHECK: hint: 'later' has no value at this point
ds_read_b32 v0, v1 offset:4 offset:8
// CHECK: hint: this instruction takes no offset here on this GPU, or has one already
later = 4

#if 0
#endif
// CHECK: :[[@LINE-1]]:1: warning: #if and #endif are comments here

.if 1 / (later - 4)
.endif
// CHECK: :[[@LINE-2]]:5: error: expected absolute expression
// CHECK: hint: it divides by zero

// RUN: echo '.long 1 % 0' | not wavesmith asm -mcpu=gfx942 - -o %t.o 2>&1 | FileCheck %s --check-prefix=DATA
// DATA: hint: it divides by zero

.macro again
  again
.endm
again
// CHECK: error: macros cannot be nested more than 256 levels deep
// CHECK: :[[@LINE-4]]:3: note: while in macro instantiation
// CHECK-NOT: note:
// CHECK: :[[@LINE-4]]:1: note: while in macro instantiation
// CHECK-NOT: note:

// RUN: echo 'v_cmp_eq_u32 vcc, v0, v1' | not wavesmith asm -mcpu=gfx1100 - -o %t.o 2>&1 | FileCheck %s --check-prefix=WAVE
// WAVE: hint: {{.*}}; wave64 code needs -mattr=+wavefrontsize64

// RUN: printf '.globl f\ns_branch f\n' | not wavesmith asm -mcpu=gfx942 - -o %t.o 2>&1 | FileCheck %s --check-prefix=BRANCH
// BRANCH: hint: a branch cannot leave its file
