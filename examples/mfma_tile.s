// One wave multiplies a 16 x K matrix by a K x 16 one on the matrix cores: c = a * b, all floats.
// a is stored by columns, b and c by rows. K is a multiple of 4, fixed when the file is assembled:
//
//     wavesmith asm --defsym K=32 examples/mfma_tile.s -o mfma_tile.hsaco

.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"

.ifndef K
  .set K, 16
.endif
.if K < 4 || K > 64 || K % 4 != 0
  .error "K must be a multiple of 4, from 4 to 64"
.endif

// One step takes a 16 x 4 slice of each matrix: one float for each lane.
.set STEPS, K / 4
.set SLICE_BYTES, 64 * 4
.set ROW_BYTES, 16 * 4

.set lane, 0
.set address, 1
.set c, 4
.set a, 8
.set b, a + STEPS

.text
.globl mfma_tile
.p2align 8
.type mfma_tile,@function
mfma_tile:
  // On entry s[0:1] points to the arguments (float *a, float *b, float *c).
  s_load_dwordx4 s[4:7], s[0:1], 0
  s_load_dwordx2 s[8:9], s[0:1], 16
  v_lshlrev_b32 v[address], 2, v[lane]
  .irp i, 0, 1, 2, 3
    v_mov_b32 v[c + \i], 0
  .endr
  s_waitcnt lgkmcnt(0)

  .set step, 0
  .rept STEPS
    global_load_dword v[a + step], v[address], s[4:5] offset:step * SLICE_BYTES
    global_load_dword v[b + step], v[address], s[6:7] offset:step * SLICE_BYTES
    .set step, step + 1
  .endr

  // Loads return in order, so a step need not wait for those of later steps.
  .set step, 0
  .rept STEPS
    s_waitcnt vmcnt(2 * (STEPS - 1 - step))
    v_mfma_f32_16x16x4f32 v[c:c + 3], v[a + step], v[b + step], v[c:c + 3]
    .set step, step + 1
  .endr

  // A lane holds column lane % 16 of four rows, from row 4 * (lane / 16).
  v_and_b32 v[address], 48, v[lane]
  v_and_b32 v[lane], 15, v[lane]
  v_lshl_add_u32 v[address], v[address], 2, v[lane]
  v_lshlrev_b32 v[address], 2, v[address]
  s_nop 6  // With the four above, the 11 wait states that a store of the result needs.
  .irp i, 0, 1, 2, 3
    global_store_dword v[address], v[c + \i], s[8:9] offset:\i * ROW_BYTES
  .endr
  s_endpgm
.size mfma_tile, . - mfma_tile

.rodata
.p2align 6
.amdhsa_kernel mfma_tile
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size 24
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
  .amdhsa_accum_offset alignto(.amdgcn.next_free_vgpr, 4)
.end_amdhsa_kernel

// The metadata is plain text, so a macro puts the number of registers in.
.macro metadata vgprs
.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: mfma_tile
    .symbol: mfma_tile.kd
    .kernarg_segment_size: 24
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 14
    .vgpr_count: \vgprs
    .max_flat_workgroup_size: 64
    .args:
      - {.name: a, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: b, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: c, .offset: 16, .size: 8, .value_kind: global_buffer, .address_space: global}
...
.end_amdgpu_metadata
.endm

.altmacro
metadata %.amdgcn.next_free_vgpr
