// What the ALU instructions refuse: the headline and column of LLVM 22, and our hint.
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx900 --defsym=GFX900=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX900 --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx950 --defsym=GFX950=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX950 --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx1200 --defsym=GFX1200=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX1200 --implicit-check-not=error:

.ifdef GFX900
v_add_f32_e64 v1, s2, s3
// GFX900: :[[@LINE-1]]:23: error: invalid operand (violates constant bus restrictions)
// GFX900: hint: this instruction can read one scalar value
v_fma_f32 v1, 1.7, v2, v3
// GFX900: :[[@LINE-1]]:15: error: literal operands are not supported
v_addc_co_u32 v1, vcc, s2, v3, vcc
// GFX900: :[[@LINE-1]]:24: error: invalid operand (violates constant bus restrictions)
s_add_u32 s1, 1000, 2000
// GFX900: :[[@LINE-1]]:21: error: only one unique literal operand is allowed
s_mov_b64 s[3:4], 0
// GFX900: :[[@LINE-1]]:11: error: invalid register alignment
// GFX900: hint: a run of 2 scalar registers must start at an even register
v_mov_b32 v256, 0
// GFX900: :[[@LINE-1]]:11: error: register index is out of range
v_subrev_f32 v1, lds_direct, v2
// GFX900: :[[@LINE-1]]:18: error: lds_direct cannot be used with this instruction
v_add_f32 v1, v2
// GFX900: :[[@LINE-1]]:1: error: too few operands for instruction
// GFX900: hint: operand 3 is missing
v_mov_b32 v1, null
// GFX900: :[[@LINE-1]]:15: error: 'null' operand is not supported on this GPU
v_add_nc_u32 v1, v2, v3
// GFX900: :[[@LINE-1]]:1: error: instruction not supported on this GPU
// GFX900: hint: on this GPU it is called v_add_u32
v_mad_f32_e32 v1, v2, v3, v4
// GFX900: :[[@LINE-1]]:1: error: e32 variant of this instruction is not supported
s_mvo_b32 s1, s2
// GFX900: :[[@LINE-1]]:1: error: invalid instruction, did you mean: s_mov_b32?
v_mov_b32 v1, -v2
// GFX900: :[[@LINE-1]]:15: error: not a valid operand.
.endif

.ifdef GFX950
v_add_f64 v[3:4], v[6:7], v[8:9]
// GFX950: :[[@LINE-1]]:11: error: invalid operand for instruction
// GFX950: hint: a 64-bit VGPR operand must start at an even register on gfx950
v_mfma_f32_32x32x2_f32 v[0:15], v20, v21, v[2:17]
// GFX950: :[[@LINE-1]]:43: error: source 2 operand must not partially overlap with dst
v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], v[0:3] cbsz:4
// GFX950: :[[@LINE-1]]:37: error: wrong register tuple size for cbsz value 4
.endif

.ifdef GFX1200
v_dual_add_f32 v2, v1, v2 :: v_dual_add_f32 v4, v2, v3
// GFX1200: :[[@LINE-1]]:45: error: one dst register must be even and the other odd
v_dual_add_f32 v2, v1, v2 :: v_dual_add_f32 v5, v5, v3
// GFX1200: :[[@LINE-1]]:49: error: src0 operands must use different VGPR banks
v_dual_mov_b32 v0, v1 :: v_dual_mov_b32_e64 v1, v2
// GFX1200: :[[@LINE-1]]:26: error: invalid VOPDY instruction
v_dual_cndmask_b32 v0, v1, v0 :: v_dual_mov_b32_dpp v1, v2
// GFX1200: :[[@LINE-1]]:34: error: invalid VOPDY instruction
v_dual_mov_b32 v0, v1 :: v_dual_min_i32 v1, v2, s0
// GFX1200: :[[@LINE-1]]:49: error: invalid operand for instruction
// GFX1200: hint: this GPU lacks the instruction
v_cmp_eq_u32_e32 vcc, v1, v2
// GFX1200: :[[@LINE-1]]:1: error: operands are not valid for this GPU or mode
v_fma_f32 v1, 1000, 2000, v3
// GFX1200: :[[@LINE-1]]:21: error: only one unique literal operand is allowed
.endif
