// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx90a %s | FileCheck %s --check-prefix=TEXT
// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj %s -o %t.o
// RUN: llvm-objdump -t -r -s %t.o | FileCheck %s --check-prefix=BYTES
// RUN: llvm-objdump -D -j .rodata %t.o | FileCheck %s --check-prefix=LISTING

// BYTES: g .text 0000000000000000 .protected k
// BYTES: g O .rodata 0000000000000040 k.kd
// BYTES: 0000000000000010 R_AMDGPU_REL64 k+0x10
// BYTES: 0000 00010000 00000000 00000000 00000000
// BYTES: 0020 00000000 00000000 00000000 02000000
// BYTES-NEXT: 0030 8400ac00 9c010000 08000c00 00000000
  .globl k
k:
  s_endpgm
  .rodata
  .amdhsa_kernel k
// TEXT: .amdhsa_group_segment_fixed_size 256
// LISTING: .amdhsa_group_segment_fixed_size 256
    .amdhsa_group_segment_fixed_size 1 << 8
// TEXT: .amdhsa_user_sgpr_count 14
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_user_sgpr_kernarg_preload_length 12
// A bit that the symbol cannot reach is still known.
// TEXT: .amdhsa_system_sgpr_workgroup_id_x 1
// TEXT: .amdhsa_system_sgpr_workgroup_id_y {{.*}}later{{.*}}&256)>>8
    .amdhsa_system_sgpr_workgroup_id_y later
// TEXT: .amdhsa_next_free_vgpr later*33
// TEXT: .amdhsa_next_free_sgpr 14
// LISTING: .amdhsa_accum_offset 12
// LISTING: .amdhsa_next_free_vgpr 40
// LISTING: .amdhsa_next_free_sgpr 20
    .amdhsa_next_free_vgpr later * 33
    .amdhsa_next_free_sgpr 1
    .amdhsa_accum_offset 12
  .end_amdhsa_kernel
  .set later, 1
