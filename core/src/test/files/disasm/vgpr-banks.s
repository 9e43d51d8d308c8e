// RUN: wavesmith asm -mcpu=gfx1250 %s -o %t
// RUN: llvm-objdump -d %t | FileCheck %s
// RUN: wavesmith disasm %t | FileCheck %s

  s_set_vgpr_msb 0x39
// CHECK: v_fma_f32 v1, v2 /*v258*/, v3 /*v515*/, v4 /*v772*/
  v_fma_f32 v1, v2, v3, v4
// CHECK: v_fmamk_f32 v1, v2 /*v258*/, 0x5, v3 /*v771*/
  v_fmamk_f32 v1, v2, 5, v3
// CHECK: global_store_b32 v[2:3] /*v[258:259]*/, v4 /*v516*/, off
  global_store_b32 v[2:3], v4, off
  s_endpgm
// CHECK: v_mov_b32_e32 v0, v1{{ *(//.*)?$}}
  v_mov_b32 v0, v1
