// The cures of gfx11 for a clause that takes in too much, a dual instruction and a message.
// RUN: wavesmith check --all -mcpu=gfx1100 %s > %t.found 2>&1 || true
// RUN: FileCheck --check-prefix=FOUND %s < %t.found
// RUN: wavesmith fix -mcpu=gfx1100 %s -o %t.s
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s
// RUN: wavesmith check --all -mcpu=gfx1100 %t.s 2>&1 | FileCheck --check-prefix=CLEAN --allow-empty %s

// FOUND: error: {{.*}}[mixed-clause]
// FOUND: [dual-same-parity]
// FOUND: error: {{.*}}[nop-before-dealloc]
// CLEAN-NOT: {{: (error|warning): }}

// CHECK: s_clause 1
// CHECK-NEXT: global_load_b32 v1, v0, s[0:1]
// CHECK-NEXT: global_load_b32 v2, v0, s[0:1] offset:4
// CHECK-NEXT: s_waitcnt vmcnt(1)
// CHECK-NEXT: v_mov_b32_dpp v4, v1 row_xmask:1 row_mask:0xf bank_mask:0xf
// CHECK-NEXT: s_waitcnt_depctr depctr_va_vdst(0)
// CHECK-NEXT: v_dual_add_f32 v10, v4, v12 :: v_dual_mul_f32 v11, v6, v13
// CHECK-NEXT: s_nop 0
// CHECK-NEXT: s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
s_clause 2
global_load_b32 v1, v0, s[0:1]
global_load_b32 v2, v0, s[0:1] offset:4
v_mov_b32_dpp v4, v1 row_xmask:1 row_mask:0xf bank_mask:0xf
v_dual_add_f32 v10, v4, v12 :: v_dual_mul_f32 v11, v6, v13
s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
s_endpgm
