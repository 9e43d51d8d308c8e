// Scalar and vector ALU instructions in each encoding, with the text and bytes of LLVM 22.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx600 --defsym=GFX600=1 -show-encoding %s | FileCheck %s --check-prefix=GFX600
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx803 --defsym=GFX803=1 -show-encoding %s | FileCheck %s --check-prefix=GFX803
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx942 --defsym=GFX942=1 -show-encoding %s | FileCheck %s --check-prefix=GFX942
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1100 --defsym=GFX1100=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1100
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1250 --defsym=GFX1250=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1250

.ifdef GFX600
v_add_i32 v7, vcc, s3, v9
// GFX600: v_add_i32_e32 v7, vcc, s3, v9 ; encoding: [0x03,0x12,0x0e,0x4a]
v_mad_f32 v1, -|v2|, s4, 0.5 clamp mul:4
// GFX600: v_mad_f32 v1, -|v2|, s4, 0.5 clamp mul:4 ; encoding: [0x01,0x09,0x82,0xd2,0x02,0x09,0xc0,0x33]
v_readlane_b32 s9, v3, 17
// GFX600: v_readlane_b32 s9, v3, 17 ; encoding: [0x03,0x23,0x13,0x02]
s_mov_b32 ttmp3, 1
// GFX600: s_mov_b32 ttmp3, 1 ; encoding: [0x81,0x03,0xf3,0xbe]
v_interp_p1_f32 v3, v9, attr5.z
// GFX600: v_interp_p1_f32 v3, v9, attr5.z ; encoding: [0x09,0x16,0x0c,0xc8]
.endif

.ifdef GFX803
v_add_f16 v1, 1.5, v3
// GFX803: v_add_f16_e32 v1, 0x3e00, v3 ; encoding: [0xff,0x06,0x02,0x3e,0x00,0x3e,0x00,0x00]
v_add_u16 v1, -100, v3
// GFX803: v_add_u16_e32 v1, 0xff9c, v3 ; encoding: [0xff,0x06,0x02,0x4c,0x9c,0xff,0xff,0xff]
v_mul_f32 v4, -v5, |v6| row_shr:3 bank_mask:0x5 bound_ctrl:0
// GFX803: v_mul_f32_dpp v4, -v5, |v6| row_shr:3 row_mask:0xf bank_mask:0x5 bound_ctrl:1 ; encoding: [0xfa,0x0c,0x08,0x0a,0x05,0x13,0x99,0xf5]
v_and_b32 v1, sext(v2), v3 dst_sel:WORD_1 src0_sel:BYTE_2
// GFX803: v_and_b32_sdwa v1, sext(v2), v3 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_2 src1_sel:DWORD ; encoding: [0xf9,0x06,0x02,0x26,0x02,0x15,0x0a,0x06]
v_cmp_lt_f64 0.15915494309189532, v[4:5]
// GFX803: v_cmp_lt_f64_e32 vcc, 0.15915494309189532, v[4:5] ; encoding: [0xf8,0x08,0xc2,0x7c]
s_mov_b64 flat_scratch, [s6, s7]
// GFX803: s_mov_b64 flat_scratch, s[6:7] ; encoding: [0x06,0x01,0xe6,0xbe]
.endif

.ifdef GFX942
v_pk_fma_f32 v[2:3], v[4:5], s[8:9], v[6:7] op_sel_hi:[1,0,1] neg_lo:[0,1,0]
// GFX942: v_pk_fma_f32 v[2:3], v[4:5], s[8:9], v[6:7] op_sel_hi:[1,0,1] neg_lo:[0,1,0] ; encoding: [0x02,0x40,0xb0,0xd3,0x04,0x11,0x18,0x4c]
v_mfma_f32_16x16x4f32 a[4:7], v1, a2, 1.0 cbsz:2 blgp:3
// GFX942: v_mfma_f32_16x16x4_f32 a[4:7], v1, a2, 1.0 cbsz:2 blgp:3 ; encoding: [0x04,0x82,0xc5,0xd3,0x01,0x05,0xca,0x73]
v_mfma_f64_4x4x4_4b_f64 v[2:3], v[4:5], v[6:7], v[2:3] neg:[1,0,1]
// GFX942: v_mfma_f64_4x4x4_4b_f64 v[2:3], v[4:5], v[6:7], v[2:3] neg:[1,0,1] ; encoding: [0x02,0x00,0xef,0xd3,0x04,0x0d,0x0a,0xa4]
v_cmp_eq_u32_sdwa s[10:11], v1, s5 src0_sel:WORD_0
// GFX942: v_cmp_eq_u32_sdwa s[10:11], v1, s5 src0_sel:WORD_0 src1_sel:DWORD ; encoding: [0xf9,0x0a,0x94,0x7d,0x01,0x8a,0x04,0x86]
v_mov_b64 v[2:3], v[8:9] row_newbcast:5
// GFX942: v_mov_b64_dpp v[2:3], v[8:9] row_newbcast:5 row_mask:0xf bank_mask:0xf ; encoding: [0xfa,0x70,0x04,0x7e,0x08,0x55,0x01,0xff]
v_cndmask_b32 v1, -4.0, v2, vcc
// GFX942: v_cndmask_b32_e32 v1, -4.0, v2, vcc ; encoding: [0xf7,0x04,0x02,0x00]
v_fmaak_f32 v0, v1, v2, 3
// GFX942: v_fmaak_f32 v0, v1, v2, 0x3 ; encoding: [0x01,0x05,0x00,0x30,0x03,0x00,0x00,0x00]
.endif

.ifdef GFX1100
v_add_f16 v3.h, v130.l, v5.h
// GFX1100: v_add_f16_e64 v3.h, v130.l, v5.h op_sel:[0,1,1] ; encoding: [0x03,0x50,0x32,0xd5,0x82,0x0b,0x02,0x00]
v_add_f16 v3.h, v13.l, v5.h
// GFX1100: v_add_f16_e32 v3.h, v13.l, v5.h ; encoding: [0x0d,0x0b,0x07,0x65]
v_dual_fmac_f32 v2, s7, v5 :: v_dual_fmamk_f32 v9, v3, 0x40490fdb, v7
// GFX1100: v_dual_fmac_f32 v2, s7, v5 :: v_dual_fmamk_f32 v9, v3, 0x40490fdb, v7 ; encoding: [0x07,0x0a,0x04,0xc8,0x03,0x0f,0x08,0x02,0xdb,0x0f,0x49,0x40]
v_fma_f32 v1, v2, v3, -s4 dpp8:[1,0,3,2,5,4,7,6] fi:1
// GFX1100: v_fma_f32_e64_dpp v1, v2, v3, -s4 dpp8:[1,0,3,2,5,4,7,6] fi:1 ; encoding: [0x01,0x00,0x13,0xd6,0xea,0x06,0x12,0x80,0x02,0xc1,0x54,0xde]
v_mov_b32 v9, lit(1)
// GFX1100: v_mov_b32_e32 v9, lit(0x1) ; encoding: [0xff,0x02,0x12,0x7e,0x01,0x00,0x00,0x00]
s_and_not1_b32 m0, null, 0x12345
// GFX1100: s_and_not1_b32 m0, null, 0x12345 ; encoding: [0x7c,0xff,0x7d,0x91,0x45,0x23,0x01,0x00]
s_andn2_b32 s1, s2, s3
// GFX1100: s_and_not1_b32 s1, s2, s3 ; encoding: [0x02,0x03,0x01,0x91]
v_wmma_f32_16x16x16_f16 v[8:15], v[16:23], v[24:31], 2.0 neg_lo:[1,0,0]
// GFX1100: v_wmma_f32_16x16x16_f16 v[8:15], v[16:23], v[24:31], 2.0 neg_lo:[1,0,0] ; encoding: [0x08,0x40,0x40,0xcc,0x10,0x31,0xd2,0x3b]
.endif

.ifdef GFX1250
v_mul_f64 v[2:3], 0.1, v[6:7]
// GFX1250: v_mul_f64_e32 v[2:3], 0x3fb999999999999a, v[6:7] ; encoding: [0xfe,0x0c,0x04,0x0c,0x9a,0x99,0x99,0x99,0x99,0x99,0xb9,0x3f]
s_mov_b64 s[4:5], 0x123456789
// GFX1250: s_mov_b64 s[4:5], 0x123456789 ; encoding: [0xfe,0x01,0x84,0xbe,0x89,0x67,0x45,0x23,0x01,0x00,0x00,0x00]
v_dual_fma_f32 v1, -v2, v3, v4 :: v_dual_bitop2_b32 v5, v7, v8 bitop3:0x3c
// GFX1250: v_dual_fma_f32 v1, -v2, v3, v4 :: v_dual_bitop2_b32 v5, v7, v8 bitop3:0x3c ; encoding: [0x02,0x21,0x4d,0xcf,0x07,0x03,0x03,0x04,0x01,0x08,0x3c,0x05]
v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:19], v[24:31], v[40:47], s1, v2 matrix_a_fmt:MATRIX_FMT_FP6 matrix_b_fmt:MATRIX_FMT_FP4
// GFX1250: v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:19], v[24:31], v[40:47], s1, v2 matrix_a_fmt:MATRIX_FMT_FP6 matrix_b_fmt:MATRIX_FMT_FP4 ; encoding: [0x00,0x00,0x35,0xcc,0x01,0x04,0x02,0x04,0x00,0x50,0x33,0xcc,0x08,0x31,0xa2,0x04]
.endif

// A run's numbers are expressions, whichever way the parser reads them.
.ifdef GFX803
v_add_f64 v[010:011], v[8 : 9] , v[0x8:9]
// GFX803: v_add_f64 v[8:9], v[8:9], v[8:9]
v_add_f64 v[010:011], v[8:9] v[8:4+5]
// GFX803: v_add_f64 v[8:9], v[8:9], v[8:9]
.endif

.ifdef GFX942
v_cndmask_b32 v1, v2, v3, exec
// GFX942: v_cndmask_b32_e64 v1, v2, v3, exec ; encoding: [0x01,0x00,0x00,0xd1,0x02,0x07,0xfa,0x01]
v_add_co_u32_e32 v1, 15, v3
// GFX942: v_add_co_u32_e32 v1, vcc, 15, v3 ; encoding: [0x8f,0x06,0x02,0x32]
// LLVM writes the code of a literal here, and no literal.
v_ashrrev_i16_sdwa v0, 0xffff, v0
// GFX942: v_ashrrev_i16_sdwa v0, -1, v0 {{.*}} encoding: [0xf9,0x00,0x00,0x58,0xc1,0x16,0x86,0x06]
.endif
