// A no-op that a number counts must stay, or the address would be wrong.
// RUN: wavesmith check -mcpu=gfx942 --redundant --all %s 2>&1 | FileCheck %s --implicit-check-not=[redundant-
.type by_number,@function
by_number:
  s_getpc_b64 s[0:1]
  v_mov_b32 v1, 0
  s_nop 3
  s_add_u32 s0, s0, 20 // lands on the - last - move
  s_addc_u32 s1, s1, 0
  s_setpc_b64 s[0:1]
  v_mov_b32 v1, 0
  // CHECK: :[[@LINE+1]]:3: {{.*}}[redundant-nop]
  s_nop 3
  v_mov_b32 v1, 0
  s_endpgm

.type by_labels,@function
by_labels:
  s_getpc_b64 s[0:1]
.Lfrom:
  v_mov_b32 v1, 0
  // CHECK: :[[@LINE+1]]:3: {{.*}}[redundant-nop]
  s_nop 3
  s_add_u32 s0, s0, .Lto - .Lfrom
  s_addc_u32 s1, s1, 0
  s_setpc_b64 s[0:1]
.Lto:
  s_cbranch_scc0 .Lend
  v_mov_b32 v1, 0
  // CHECK: :[[@LINE+1]]:3: {{.*}}[redundant-nop]
  s_nop 3
  v_mov_b32 v1, 0
.Lend:
  s_endpgm

.type by_relocation,@function
by_relocation:
  s_getpc_b64 s[0:1]
  v_mov_b32 v1, 0
  s_nop 0
  s_add_u32 s0, s0, table@rel32@lo + 12
  s_addc_u32 s1, s1, table@rel32@hi + 20
  s_load_dword s2, s[0:1], 0
  // CHECK: :[[@LINE+1]]:3: {{.*}}[redundant-nop]
  s_nop 0
  s_cbranch_scc0 3
  v_mov_b32 v1, 0
  s_nop 0
  v_mov_b32 v1, 0
  s_endpgm

// No rule asks for the first of these gaps, but the manuals do.
.type conversions,@function
conversions:
  v_cvt_pk_fp8_f32 v2, v0, v1
  s_nop 0
  v_cvt_pk_fp8_f32 v2, v0, v1 op_sel:[0,0,1]
  v_cvt_pk_fp8_f32 v3, v0, v1
  // CHECK: :[[@LINE+1]]:3: {{.*}}[redundant-nop]
  s_nop 0
  v_cvt_pk_fp8_f32 v4, v0, v1
  s_endpgm

.rodata
.type table,@object
table: .long 0
