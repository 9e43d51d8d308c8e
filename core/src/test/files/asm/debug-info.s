// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj %s -o %t
// RUN: llvm-objdump -s %t | FileCheck %s

.file 0 "/src" "k.cl"
.file 1 "lib/k.h"
.cfi_sections .debug_frame
.cfi_startproc
.loc 0 10 3
  s_nop 0
.cfi_def_cfa s32, 0
.cfi_offset v1, 8
.loc 1 300 1 prologue_end is_stmt 0
  s_nop 0
.fill 20, 4, 0
.loc 1 299 1 discriminator 2
  s_endpgm
.cfi_endproc

// CHECK: Contents of section .debug_frame:
// CHECK-NEXT: 0000 0c000000 ffffffff 04000800 04041000
// CHECK-NEXT: 0010 1c000000 00000000 00000000 00000000
// CHECK-NEXT: 0020 5c000000 00000000 410c4000 05811402
// CHECK: Contents of section .debug_line:
// CHECK-NEXT: 0000 5d000000 05000800 2e000000 040101fb
// CHECK-NEXT: 0010 0e0d0001 01010100 00000100 00010101
// CHECK-NEXT: 0020 1f020000 00000000 00000201 1f020f02
// CHECK-NEXT: 0030 00000000 00000000 00010400 05030009
// CHECK-NEXT: 0040 02000000 00000000 00030901 04010501
// CHECK-NEXT: 0050 060a03a2 02200002 04020849 02010001
// CHECK-NEXT: 0060 01
// CHECK: Contents of section .debug_line_str:
// CHECK-NEXT: 0000 2f737263 006c6962 006b2e63 6c006b2e
// CHECK-NEXT: 0010 6800
