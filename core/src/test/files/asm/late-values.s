// Symbols that get their values after their use.
// RUN: wavesmith asm -mcpu=gfx942 --defsym COUNT=8 --defsym MODE=3 %s -o %t.hsaco
// RUN: llvm-objdump -d %t.hsaco | FileCheck %s
// RUN: not wavesmith asm -mcpu=gfx942 --defsym COUNT=9000 --defsym MODE=3 %s -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=REGISTERS
// RUN: not wavesmith asm -mcpu=gfx942 --defsym COUNT=8 --defsym MODE=7 %s -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=ROUND
// RUN: not llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 --defsym COUNT=8 --defsym MODE=7 %s -filetype=null 2>&1 | FileCheck %s --check-prefix=ROUND

k:
  s_branch words
// CHECK: s_branch {{.*}}: BF820001
  s_nop 0
  s_endpgm

.rodata
.amdhsa_kernel k
  .amdhsa_next_free_vgpr vgprs
// REGISTERS: :[[@LINE-1]]:26: error: value out of range
// REGISTERS: hint: .amdhsa_next_free_vgpr can be at most 512
  .amdhsa_float_round_mode_32 rounding
// ROUND: :[[@LINE-1]]:31: error: value out of range
  .amdhsa_next_free_sgpr 8
  .amdhsa_accum_offset 4
.end_amdhsa_kernel

words = 1
vgprs = COUNT
rounding = MODE
