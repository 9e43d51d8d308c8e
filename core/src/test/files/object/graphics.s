// RUN: llvm-mc -triple=amdgcn-amd-amdpal -mcpu=gfx900 %s | FileCheck %s
// RUN: wavesmith asm -triple=amdgcn-amd-amdpal -mcpu=gfx900 -c %s -o %t.o
// RUN: llvm-objdump -s %t.o | FileCheck %s --check-prefix=BYTES
// RUN: wavesmith disasm %t.o | FileCheck %s --check-prefix=AGAIN

// CHECK: granulated_wavefront_sgpr_count = 3
// CHECK: workitem_vgpr_count = later
// BYTES: 0030 c0000000 00000000 00000800 00000000
// BYTES: 0050 00000000 00000700 00000000 00000000
.amd_kernel_code_t
  compute_pgm_rsrc1_sgprs = 3
  is_ptr64 = 1
  workitem_vgpr_count = later
.end_amd_kernel_code_t
.set later, 7

// CHECK: '0x2c0d (SPI_SHADER_USER_DATA_PS_1)': 0x10
// CHECK-NEXT: '0x2e12 (COMPUTE_PGM_RSRC1)': 0
// AGAIN: .amdgpu_pal_metadata
// AGAIN: 11277: 16
.amdgpu_pal_metadata
amdpal.pipelines:
  - .registers:
      '0x2e12 (any name)': 0
      0x2c0d: 16
.end_amdgpu_pal_metadata
