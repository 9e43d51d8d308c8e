// Addresses that are not the sum that a compiler writes.
// RUN: wavesmith fix -mcpu=gfx900:xnack- %s -o %t.s
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s
// RUN: wavesmith check -mcpu=gfx900:xnack- %t.s
// RUN: wavesmith fix -mcpu=gfx900:xnack- %t.s -o %t.again.s
// RUN: cmp %t.s %t.again.s

// The offset of a load from the program counter.
// CHECK: s_getpc_b64 s[0:1]
// CHECK-NEXT: s_load_dword s2, s[0:1], 0x2c
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: s_mov_b32 s3, s2
  s_getpc_b64 s[0:1]
  s_load_dword s2, s[0:1], 0x24
  s_mov_b32 s3, s2

// A subroutine that returns past the instruction after its call.
// CHECK: s_call_b64 s[4:5], 7
// CHECK-NEXT: s_branch done
// CHECK-NEXT: done:
// CHECK-NEXT: ds_read_b32 v1, v0
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: v_mov_b32 v2, v1
// CHECK-NEXT: s_endpgm
// CHECK-NEXT: .long 42
// CHECK-NEXT: s_add_u32 s4, s4, 4
// CHECK-NEXT: s_addc_u32 s5, s5, 0
// CHECK-NEXT: s_setpc_b64 s[4:5]
  s_call_b64 s[4:5], 6
  s_branch done
done:
  ds_read_b32 v1, v0
  v_mov_b32 v2, v1
  s_endpgm
  .long 42
  s_add_u32 s4, s4, 4
  s_addc_u32 s5, s5, 0
  s_setpc_b64 s[4:5]

// Backwards by a subtraction, which is far from its s_getpc_b64 and behind a jump.
// CHECK: .globl other
// CHECK-NEXT: other:
// CHECK-NEXT: ds_read_b32 v1, v0
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: v_mov_b32 v2, v1
// CHECK-NEXT: s_getpc_b64 s[6:7]
// CHECK-NEXT: s_branch far
// CHECK-NEXT: s_endpgm
// CHECK-NEXT: far:
// CHECK-NEXT: s_sub_u32 s6, s6, 20
// CHECK-NEXT: s_subb_u32 s7, s7, 0
// CHECK-NEXT: s_setpc_b64 s[6:7]
.globl other
other:
  ds_read_b32 v1, v0
  v_mov_b32 v2, v1
  s_getpc_b64 s[6:7]
  s_branch far
  s_endpgm
far:
  s_sub_u32 s6, s6, 16
  s_subb_u32 s7, s7, 0
  s_setpc_b64 s[6:7]

// Through a lane, and on by the offsets of a vector load and of a scalar one with a modifier.
// CHECK: s_add_u32 s0, s0, lit(52)
// CHECK: global_load_dword v3, v4, s[0:1] offset:12 glc
// CHECK-NEXT: s_load_dword s2, s[0:1], 0xc glc
.type lanes,@function
lanes:
  ds_read_b32 v1, v0
  s_getpc_b64 s[0:1]
  v_writelane_b32 v9, s0, 0
  v_readlane_b32 s0, v9, 0
  s_add_u32 s0, s0, lit(48)
  s_addc_u32 s1, s1, 0
  v_mov_b32 v2, v1
  global_load_dword v3, v4, s[0:1] offset:8 glc
  s_load_dword s2, s[0:1], 0x8 glc
  v_mov_b32 v2, v3
  s_endpgm
  .long 42
