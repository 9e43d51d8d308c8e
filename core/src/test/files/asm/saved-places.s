# The unwind rules with which newer compilers say where they saved a register.
# RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 %s -o %t.s
# RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj %t.s -o %t.o
# RUN: od -An -v -tx1 %t.o | tr -d '\n' | FileCheck %s
# RUN: not llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 --defsym=WRONG=1 %s -o %t.s 2>&1 | FileCheck %s --check-prefix=WRONG

  .cfi_sections .debug_frame
  .cfi_startproc
  .cfi_llvm_register_pair 16, 62, 32, 63, 32
# CHECK: 10 10 08 90 3e 93 04 90 3f 93 04
  .cfi_llvm_vector_registers 65, 2600, 2, 32
# CHECK-SAME: 10 41 06 90 a8 14 e9 05 08
  .cfi_llvm_vector_registers pc, v40, 0, 32, v40, 1, 32
# CHECK-SAME: 10 10 0c 90 a8 14 9d 20 00 90 a8 14 9d 20 20
  .cfi_llvm_vector_offset 2600, 32, 17, 64, 256
# CHECK-SAME: 10 a8 14 11 90 a8 14 16 e9 05 80 02 e9 07 11 94 08 e9 0c 20 40
  .cfi_llvm_vector_register_mask 2600, 3072, 32, 17, 64
# CHECK-SAME: 10 a8 14 0f 90 a8 14 90 80 18 e9 07 11 94 08 e9 0c 20 40
  s_endpgm

.ifdef WRONG
  .cfi_llvm_vector_registers 65, 2600, 2, 32, 2600
# WRONG: [[@LINE-1]]:{{[0-9]+}}: error: expected comma
  .cfi_llvm_vector_offset 2600, 32, 17, 64, -4
# WRONG: [[@LINE-1]]:{{[0-9]+}}: error: expected an unsigned 32-bit number
  .cfi_escape 0x10f
# WRONG: [[@LINE-1]]:{{[0-9]+}}: error: 271 does not fit in 8 bits
  .cfi_offset v40, 6
# WRONG: [[@LINE-1]]:{{[0-9]+}}: error: the offset must be a multiple of 4
.endif
  .cfi_endproc
