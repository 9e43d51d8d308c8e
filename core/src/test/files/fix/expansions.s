// asm --fix keeps no text, so each expansion and each round gets only what it lacks.
// RUN: wavesmith asm --fix -mcpu=gfx942:xnack- -c %s -o %t.o
// RUN: llvm-objdump -d %t.o | FileCheck --implicit-check-not=s_nop --implicit-check-not=s_waitcnt %s

.macro use register
  v_add_f32 v9, \register, v9
.endm
.macro skipping register
  s_cbranch_scc0 1
  use \register
.endm

// CHECK: s_waitcnt lgkmcnt(1)
// CHECK-NEXT: v_add_f32_e32 v9, v1, v9
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: v_add_f32_e32 v9, v2, v9
// CHECK-NEXT: v_add_f32_e32 v9, v2, v9
  ds_read_b32 v1, v0
  ds_read_b32 v2, v0 offset:4
  use v1
  use v2
  use v2

// CHECK: s_nop
// CHECK-NEXT: v_accvgpr_read_b32 v10, a0
// CHECK-NEXT: v_accvgpr_read_b32 v11, a1
  v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[6:7], 0
.irp i, 0, 1
  v_accvgpr_read_b32 v1\i, a\i
.endr

// CHECK: s_waitcnt lgkmcnt(0)
// CHECK-COUNT-3: v_add_f32_e32 v9, v3, v9
  ds_read_b32 v3, v0
.rept 3
  use v3
.endr

// A number in a macro is corrected in the one expansion that grows.
// CHECK: s_cbranch_scc0 1
// CHECK-NEXT: v_add_f32_e32 v9, v0, v9
// CHECK-NEXT: s_cbranch_scc0 2
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: v_add_f32_e32 v9, v4, v9
  ds_read_b32 v4, v0
  skipping v0
  skipping v4

// A comment still applies to its line once the expansion has grown.
// CHECK: s_waitcnt lgkmcnt(1)
// CHECK-NEXT: v_add_f32_e32 v9, v5, v9
// CHECK-NEXT: v_add_f32_e32 v9, v6, v9
.rept 1
  ds_read_b32 v5, v0
  ds_read_b32 v6, v0
  v_add_f32 v9, v5, v9
  v_add_f32 v9, v6, v9 // wavesmith-ignore: read-in-flight
  s_endpgm
.endr
