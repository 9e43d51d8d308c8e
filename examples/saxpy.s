// y[i] = a * x[i] + y[i] for i < n, in workgroups of 256.
//
//     wavesmith asm examples/saxpy.s -o saxpy.hsaco

.amdgcn_target "amdgcn-amd-amdhsa--gfx942"

.set WORKGROUP_LOG2, 8

// Offsets of the arguments: (float *x, float *y, float a, uint n).
.set ARG_X, 0
.set ARG_Y, 8
.set ARG_A, 16
.set ARG_N, 20
.set ARG_BYTES, 24

.text
.globl saxpy
.p2align 8
.type saxpy,@function
saxpy:
  // On entry s[0:1] points to the arguments, s2 is the workgroup and v0 the item in it.
  s_load_dwordx4 s[4:7], s[0:1], ARG_X        // x and y
  s_load_dwordx2 s[8:9], s[0:1], ARG_A        // a and n
  v_lshl_add_u32 v0, s2, WORKGROUP_LOG2, v0   // i
  s_waitcnt lgkmcnt(0)
  v_cmp_gt_u32 vcc, s9, v0
  s_and_saveexec_b64 s[0:1], vcc
  s_cbranch_execz .Ldone

  v_lshlrev_b32 v0, 2, v0
  global_load_dword v1, v0, s[4:5]
  global_load_dword v2, v0, s[6:7]
  s_waitcnt vmcnt(0)
  v_fmac_f32 v2, s8, v1
  global_store_dword v0, v2, s[6:7]
.Ldone:
  s_endpgm
.size saxpy, . - saxpy

.rodata
.p2align 6
.amdhsa_kernel saxpy
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size ARG_BYTES
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
  .amdhsa_accum_offset 4
.end_amdhsa_kernel

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: saxpy
    .symbol: saxpy.kd
    .kernarg_segment_size: 24
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 16
    .vgpr_count: 3
    .max_flat_workgroup_size: 256
    .reqd_workgroup_size: [256, 1, 1]
    .args:
      - {.name: x, .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: y, .offset: 8, .size: 8, .value_kind: global_buffer, .address_space: global}
      - {.name: a, .offset: 16, .size: 4, .value_kind: by_value}
      - {.name: n, .offset: 20, .size: 4, .value_kind: by_value}
...
.end_amdgpu_metadata
