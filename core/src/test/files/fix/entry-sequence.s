// A gfx1250 kernel gets its entry sequence, once.
// RUN: wavesmith fix -mcpu=gfx1250 %s -o %t.s
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s
// RUN: wavesmith fix -mcpu=gfx1250 %t.s -o %t.again.s
// RUN: cmp %t.s %t.again.s

// CHECK: k:
// CHECK-NEXT: global_wb
// CHECK-NEXT: v_nop
// CHECK-NEXT: s_clause 1
.p2align 8
k:
  s_clause 1
  global_store_b32 v0, v0, s[0:1]
  global_store_b32 v0, v0, s[0:1] offset:4
  s_endpgm
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 1
  .amdhsa_next_free_sgpr 2
.end_amdhsa_kernel
