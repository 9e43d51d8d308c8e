// A dual instruction with a fault becomes two, in the order that keeps its meaning.
// RUN: wavesmith check --all -mcpu=gfx1250 %s > %t.found 2>&1 || true
// RUN: FileCheck --check-prefix=FOUND %s < %t.found
// RUN: wavesmith fix -mcpu=gfx1250 %s -o %t.s
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s
// RUN: wavesmith check --all -mcpu=gfx1250 %t.s 2>&1 | FileCheck --check-prefix=CLEAN --allow-empty %s

// FOUND: warning: {{.*}}[dual-reads-last-vgpr]
// FOUND: warning: {{.*}}[dual-overwrites-source]
// FOUND: warning: {{.*}}[dual-reads-last-vgpr]
// CLEAN-NOT: {{: (error|warning): }}

// CHECK: s_cbranch_scc0 2
// CHECK-NEXT: v_add_f64 v[2:3], v[4:5], v[8:9]
// CHECK-NEXT: v_mov_b32 v1, v15 ; both
// CHECK-NEXT: v_cndmask_b32 v1, v2, v7, s0
// CHECK-NEXT: v_mul_f64 v[2:3], -v[4:5], v[8:9]
// CHECK-NEXT: v_fma_f64 v[2:3], v[4:5], v[8:9], v[10:11]
// CHECK-NEXT: v_bitop3_b32 v1, v15, v6, 0 bitop3:0x40
// CHECK-NEXT: v_dual_add_f64 v[2:3], v[4:5], v[8:9] :: v_dual_mov_b32 v1, v14
s_cbranch_scc0 3
v_dual_add_f64 v[2:3], v[4:5], v[8:9] :: v_dual_mov_b32 v1, v15 ; both
v_dual_mul_f64 v[2:3], -v[4:5], v[8:9] :: v_dual_cndmask_b32 v1, v2, v7, s0
v_dual_fma_f64 v[2:3], v[4:5], v[8:9], v[10:11] :: v_dual_bitop2_b32 v1, v15, v6 bitop3:0x40
v_dual_add_f64 v[2:3], v[4:5], v[8:9] :: v_dual_mov_b32 v1, v14
s_endpgm
