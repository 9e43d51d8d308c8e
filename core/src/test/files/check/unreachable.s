// A compiler writes no instruction for `unreachable`. That is a note, but a lost end is an error.
// RUN: wavesmith check --all -mcpu=gfx900 %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: wavesmith asm -mcpu=gfx900 %s -o %t && wavesmith check --all %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not wavesmith check --all -mcpu=gfx900 --defsym=EDITED=1 %s 2>&1 | FileCheck %s --check-prefix=EDITED
// CHECK-COUNT-2: note: this path has no end
// CHECK-DAG: note: empty has no code
// CHECK-DAG: note: last has no code
// EDITED: error: execution runs off the end

.macro kernel name
  .globl \name
  .p2align 8
  .type \name,@function
\name:
.endm

.p2align 8
.type nothing_but_a_wait,@function
nothing_but_a_wait:
  s_waitcnt 0
.size nothing_but_a_wait, . - nothing_but_a_wait

kernel empty
.size empty, . - empty

kernel two_ways
  v_mov_b32 v40, 0
  v_mov_b32 v1, 0
  global_store_dword v[0:1], v40, off
  s_cmp_eq_u32 s0, 0
  s_cbranch_scc1 .Lnever
.ifndef EDITED
  s_endpgm
.endif
.Lnever:
  v_mov_b32 v1, 1
.size two_ways, . - two_ways

kernel last
.size last, . - last

.rodata
.p2align 6
.amdhsa_kernel empty
  .amdhsa_next_free_vgpr 1
  .amdhsa_next_free_sgpr 1
.end_amdhsa_kernel
.amdhsa_kernel two_ways
  .amdhsa_next_free_vgpr 41
  .amdhsa_next_free_sgpr 1
.end_amdhsa_kernel
.amdhsa_kernel last
  .amdhsa_next_free_vgpr 1
  .amdhsa_next_free_sgpr 1
.end_amdhsa_kernel

.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - { .name: empty, .symbol: empty.kd, .vgpr_count: 0, .sgpr_count: 6, .vgpr_spill_count: 0,
      .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .kernarg_segment_size: 0,
      .kernarg_segment_align: 4, .max_flat_workgroup_size: 64, .wavefront_size: 64 }
  - { .name: two_ways, .symbol: two_ways.kd, .vgpr_count: 41, .sgpr_count: 6, .vgpr_spill_count: 0,
      .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .kernarg_segment_size: 0,
      .kernarg_segment_align: 4, .max_flat_workgroup_size: 64, .wavefront_size: 64 }
  - { .name: last, .symbol: last.kd, .vgpr_count: 0, .sgpr_count: 6, .vgpr_spill_count: 0,
      .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .kernarg_segment_size: 0,
      .kernarg_segment_align: 4, .max_flat_workgroup_size: 64, .wavefront_size: 64 }
.end_amdgpu_metadata
