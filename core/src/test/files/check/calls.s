// A callee is found in a source, an object and linked code, also through the global offset table.
// RUN: not wavesmith check -mcpu=gfx942 %s 2>&1 | FileCheck %s
// RUN: wavesmith asm -c -mcpu=gfx942 %s -o %t.o && not wavesmith check %t.o 2>&1 | FileCheck %s
// RUN: wavesmith asm -mcpu=gfx942 %s -o %t.so && not wavesmith check %t.so 2>&1 | FileCheck %s
// CHECK-DAG: error: the code uses 41 VGPRs, but the descriptor declares 8
// CHECK-DAG: error: v0 is used {{[0-9]}} wait states too soon [mfma-result-read]
// CHECK-DAG: error: v7 may still be loading

// RUN: wavesmith info -mcpu=gfx942 --format=json %s | FileCheck %s --check-prefix=INFO
// INFO: "used"
// INFO-NEXT: "vgprs": 41

// RUN: sed 's/_vgpr 8/_vgpr 44/; s/_offset 8/_offset 44/' %s > %t.wide.s
// RUN: wavesmith fix -mcpu=gfx942 %t.wide.s -o - | FileCheck %s --check-prefix=FIX
// FIX: {{^}}f: s_waitcnt 0
// FIX-NEXT: s_nop
// FIX: {{^}}stop:
// FIX-NEXT: s_waitcnt lgkmcnt(0)

.globl k
.p2align 8
.type k,@function
k:
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, f@gotpcrel32@lo+4
  s_addc_u32 s5, s5, f@gotpcrel32@hi+12
  s_load_dwordx2 s[4:5], s[4:5], 0
  s_waitcnt lgkmcnt(0)
  v_mfma_f32_16x16x4_f32 v[0:3], v0, v0, 0
  s_swappc_b64 s[30:31], s[4:5]
  ds_read_b32 v7, v6
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, stop@rel32@lo+4
  s_addc_u32 s5, s5, stop@rel32@hi+12
  s_swappc_b64 s[30:31], s[4:5]

.section .text.f,"ax"
.globl f
.type f,@function
f: s_waitcnt 0
  v_mov_b32 v6, v0
  s_setpc_b64 s[30:31]

.type stop,@function
stop:
  v_mov_b32 v40, v7
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_next_free_vgpr 8
  .amdhsa_next_free_sgpr 32
  .amdhsa_accum_offset 8
  .amdhsa_group_segment_fixed_size 64
.end_amdhsa_kernel
