// Blocks of .amdgpu_info become sections of the object, and the linker adds them up along the calls.
// RUN: wavesmith asm -mcpu=gfx942 -c %s --defsym=VGPRS=48 --defsym=STACK=112 --defsym=LOOP=0 -o %t.o
// RUN: llvm-objdump -s -j .amdgpu.info -j .amdgpu.strtab %t.o | FileCheck %s --check-prefix=BYTES
// RUN: llvm-objdump -r %t.o | FileCheck %s --check-prefix=NAMES
// RUN: wavesmith asm %t.o -o %t && llvm-objdump -h %t | FileCheck %s --check-prefix=LINKED --implicit-check-not=amdgpu.info
// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 %s --defsym=VGPRS=48 --defsym=STACK=112 --defsym=LOOP=0 | FileCheck %s --check-prefix=TEXT
// BYTES:      0000 01080000 00000000 00000204 01000000
// BYTES-NEXT: 0010 03040400 00000404 02000000 06041000
// BYTES-NEXT: 0020 00000808 00000000 00000000 01080000
// BYTES:      0000 00766900 766600 .vi.vf.
// NAMES:      0000000000000002 R_AMDGPU_ABS64 k
// LINKED:     .text
// TEXT:       .amdgpu_info middle
// TEXT-NEXT:  .amdgpu_flags 0
// TEXT-NEXT:  .amdgpu_num_sgpr 0
// TEXT-NEXT:  .amdgpu_num_vgpr 9
// TEXT-NEXT:  .amdgpu_private_segment_size 32
// TEXT-NEXT:  .amdgpu_indirect_call "vi"
// TEXT-NEXT:  .end_amdgpu_info

// RUN: wavesmith asm -mcpu=gfx942 -c %s --defsym=VGPRS=40 --defsym=STACK=96 --defsym=LOOP=0 -o %t.short.o
// RUN: not wavesmith asm %t.short.o -o %t.none 2>&1 | FileCheck %s --check-prefix=SHORT --implicit-check-not=error
// SHORT: error: {{.*}}k and its callees need 44 VGPRs, but its descriptor gives 40
// SHORT: error: {{.*}}k and its callees need 112 bytes of scratch, but its descriptor gives 96
// RUN: not wavesmith asm -mcpu=gfx942 %s --defsym=VGPRS=48 --defsym=STACK=112 --defsym=LOOP=1 -o %t.none 2>&1 | FileCheck %s --check-prefix=LOOP
// LOOP: hint: raise .amdhsa_uses_dynamic_stack

// RUN: echo '.amdgpu_info f' > %t.s; echo '.amdgpu_wave 1' >> %t.s; echo '.amdgpu_flags 8' >> %t.s; echo '.amdgpu_call' >> %t.s
// RUN: not wavesmith asm -mcpu=gfx942 -c %t.s -o %t.none 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: :2:1: error: unknown .amdgpu_info directive '.amdgpu_wave'
// BAD: :3:15: error: value out of range
// BAD: :4:13: error: expected callee symbol for .amdgpu_call
// BAD: error: expected directive or .end_amdgpu_info

.globl k
.p2align 8
k: s_endpgm
middle: s_setpc_b64 s[30:31]
leaf: s_setpc_b64 s[30:31]
other: s_setpc_b64 s[30:31]

.amdgpu_info k
  .amdgpu_flags 1
  .amdgpu_num_vgpr 2
  .amdgpu_num_sgpr 4
  .amdgpu_private_segment_size 16
  .amdgpu_call middle
.end_amdgpu_info
.amdgpu_info middle
  .amdgpu_num_vgpr 9
  .amdgpu_num_agpr 0
  .amdgpu_private_segment_size 32
  .amdgpu_indirect_call "vi"
.end_amdgpu_info
.amdgpu_info leaf
  .amdgpu_num_vgpr 30
  .amdgpu_num_agpr 12
  .amdgpu_private_segment_size 64
  .amdgpu_typeid "vi"
.end_amdgpu_info
// No pointer of this type is called.
.amdgpu_info other
  .amdgpu_num_vgpr 200
  .amdgpu_typeid "vf"
.end_amdgpu_info
.if LOOP
  .amdgpu_info leaf
    .amdgpu_call middle
  .end_amdgpu_info
.endif

.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_next_free_vgpr VGPRS
  .amdhsa_accum_offset 32
  .amdhsa_next_free_sgpr 4
  .amdhsa_private_segment_fixed_size STACK
.end_amdhsa_kernel
