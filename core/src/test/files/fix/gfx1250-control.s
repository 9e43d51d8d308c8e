// The cures of gfx1250 round MODE, table permutes, hardware registers and tensors.
// RUN: wavesmith check --all -mcpu=gfx1250 %s > %t.found 2>&1 || true
// RUN: FileCheck --check-prefix=FOUND %s < %t.found
// RUN: wavesmith fix -mcpu=gfx1250 %s -o %t.s
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s
// RUN: wavesmith check --all -mcpu=gfx1250 %t.s 2>&1 | FileCheck --check-prefix=CLEAN --allow-empty %s

// FOUND: [setreg-resets-banks]
// FOUND: [setreg-before-set-banks]
// FOUND: [perm-pk16-follower]
// FOUND: [xnack-registers]
// FOUND: error: {{.*}}[tensors-in-flight]
// CLEAN-NOT: {{: (error|warning): }}

// CHECK: s_set_vgpr_msb 0x40
// CHECK-NEXT: s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 1
// CHECK-NEXT: s_nop 0
// CHECK-NEXT: s_set_vgpr_msb 0x4040
// CHECK-NEXT: v_mov_b32 v1, 0
// CHECK-NEXT: v_nop
// CHECK-NEXT: v_nop
// CHECK-NEXT: s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 0
// CHECK-NEXT: s_nop 0
// CHECK-NEXT: s_set_vgpr_msb 0x4000
// CHECK-NEXT: v_perm_pk16_b4_u4 v[2:3], v4, v5, v[6:7]
// CHECK-NEXT: v_mov_b32 v8, 0
// CHECK-NEXT: v_perm_pk16_b4_u4 v[2:3], v4, v5, v[6:7]
// CHECK-NEXT: v_nop
// CHECK-NEXT: s_wait_idle
// CHECK-NEXT: s_getreg_b32 s20, hwreg(HW_REG_XNACK_MASK)
// CHECK-NEXT: again:
// CHECK-NEXT: s_wait_tensorcnt 0xa
// CHECK-NEXT: tensor_load_to_lds s[0:3], s[4:11]
s_set_vgpr_msb 0x40
s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 1
v_mov_b32 v1, 0
v_nop
v_nop
s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 0
s_set_vgpr_msb 0x4000
v_perm_pk16_b4_u4 v[2:3], v4, v5, v[6:7]
v_mov_b32 v8, 0
v_perm_pk16_b4_u4 v[2:3], v4, v5, v[6:7]
s_getreg_b32 s20, hwreg(HW_REG_XNACK_MASK)
again:
tensor_load_to_lds s[0:3], s[4:11]
s_cbranch_scc0 again
s_endpgm
