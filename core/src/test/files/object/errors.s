// RUN: not wavesmith asm -mcpu=gfx942 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:

.amdhsa_kernel misspelt
// CHECK: :[[@LINE+2]]:3: error: unknown .amdhsa_kernel directive
// CHECK: hint: did you mean .amdhsa_next_free_vgpr?
  .amdhsa_next_fre_vgpr 1
// CHECK: :[[@LINE+2]]:21: error: value out of range
// CHECK: hint: .amdhsa_ieee_mode takes 0 to 1
  .amdhsa_ieee_mode 2
// CHECK: :[[@LINE+1]]:3: error: directive requires gfx10+
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel

.amdhsa_kernel greedy
// CHECK: :[[@LINE+2]]:26: error: value out of range
// CHECK: hint: .amdhsa_next_free_vgpr can be at most 512
  .amdhsa_next_free_vgpr 513
  .amdhsa_next_free_sgpr 1
.end_amdhsa_kernel

// CHECK: :[[@LINE+4]]:3: error: invalid HSA metadata: an item of amdhsa.kernels lacks the key .symbol
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: k
.end_amdgpu_metadata

// CHECK: :[[@LINE+3]]:1: error: invalid HSA metadata: duplicated mapping key 'a'
.amdgpu_metadata
a: 1
a: 2
.end_amdgpu_metadata

// CHECK: :[[@LINE+2]]:1: error: .amd_kernel_code_t belongs to code object v2
// CHECK: hint: use {{.*}}.amdhsa_kernel
.amd_kernel_code_t
  is_ptr64 = 1
.end_amd_kernel_code_t

// CHECK: :[[@LINE+1]]:22: error: the source is for waves of 32, but the target's have 64
.wavesmith_wave_size 32
