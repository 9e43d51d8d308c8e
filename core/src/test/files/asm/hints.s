// RUN: not wavesmith asm -mcpu=gfx942 -c %s -o %t.o 2>&1 | FileCheck %s

s_movk_i32 s0, later
// CHECK: hint: operand 2 must be a 16-bit integer; 'later' has no value at this point
s_load_dword s0, s[0:1], later
// CHECK: hint: 'later' has no value at this point
ds_read_b32 v0, v1 offset:4 offset:8
// CHECK: hint: this instruction takes no offset here on this GPU, or has one already
later = 4
