// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1010 -filetype=obj %s -o %t
// RUN: llvm-objdump -r -s %t | FileCheck %s

// CHECK: R_AMDGPU_REL32_LO .data+0x4
// CHECK-NEXT: R_AMDGPU_ABS32_HI outside
// CHECK: R_AMDGPU_ABS64 .text+0x8

// On this GPU a branch over exactly 63 words gets a no-op after it.
// CHECK: Contents of section .text:
// CHECK-NEXT: 0000 400082bf 000080bf 010080bf
  s_branch end
inner:
.fill 63, 4, 0xbf800001
end:
  s_mov_b32 s0, table@rel32@lo + 4
  s_mov_b32 s0, outside@abs32@hi

// CHECK: Contents of section .data:
// CHECK-NEXT: 0000 07070702 03ffffff 00000000 00000000
// CHECK-NEXT: 0010 fc010506
.data
table:
.subsection 1
  .byte 6
.subsection 0
  .space later, 7
// A use keeps the value that the symbol has next, or had then.
  .byte n
n = 2
n = n + 1
  .byte n
  .p2align 3, 0xff
  .quad inner
  .uleb128 end - inner
  .byte 5
later = 3
