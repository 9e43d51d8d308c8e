// sums[group] = the sum of that workgroup's 256 floats, by a tree in LDS that a macro unrolls.
//
//     wavesmith asm examples/reduce.s -o reduce.hsaco

.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"

.set WORKGROUP_LOG2, 8
.set WORKGROUP, 1 << WORKGROUP_LOG2

// Gives each name the next free register of a file.
.macro allocate counter, names:vararg
  .irp name, \names
    .set \name, \counter
    .set \counter, \counter + 1
  .endr
.endm

.set vgprs, 0
allocate vgprs, item, slot, sum, other

// The first `half` items each add the partial sum that lies `half` places further on.
.macro fold half
  ds_store_b32 v[slot], v[sum]
  s_waitcnt lgkmcnt(0)
  s_barrier
  v_cmp_gt_u32 vcc_lo, \half, v[item]
  s_and_b32 exec_lo, exec_lo, vcc_lo
  ds_load_b32 v[other], v[slot] offset:4 * \half
  s_waitcnt lgkmcnt(0)
  v_add_f32 v[sum], v[sum], v[other]
.endm

.text
.globl reduce
.p2align 8
.type reduce,@function
reduce:
  // On entry s[0:1] points to the arguments (float *values, float *sums) and s2 is the workgroup.
  s_load_b128 s[4:7], s[0:1], 0
  v_lshlrev_b32 v[slot], 2, v[item]
  v_lshl_add_u32 v[other], s2, WORKGROUP_LOG2 + 2, v[slot]
  s_waitcnt lgkmcnt(0)
  global_load_b32 v[sum], v[other], s[4:5]
  s_waitcnt vmcnt(0)

  .set half, WORKGROUP / 2
  .rept WORKGROUP_LOG2
    fold half
    .set half, half / 2
  .endr

  // Only the first item is still active.
  v_lshlrev_b32 v[other], 2, s2
  global_store_b32 v[other], v[sum], s[6:7]
  s_endpgm
.size reduce, . - reduce

// The instruction cache prefetches past the end of a kernel.
.p2align 7
.rept 96
  s_code_end
.endr

.rodata
.p2align 6
.amdhsa_kernel reduce
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size 16
  .amdhsa_group_segment_fixed_size 4 * WORKGROUP
  .amdhsa_wavefront_size32 1
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: reduce
    .symbol: reduce.kd
    .kernarg_segment_size: 16
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 1024
    .private_segment_fixed_size: 0
    .wavefront_size: 32
    .sgpr_count: 10
    .vgpr_count: 4
    .max_flat_workgroup_size: 256
    .reqd_workgroup_size: [256, 1, 1]
    .args:
      - {.name: values, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: sums, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global}
...
.end_amdgpu_metadata
