# A function is aligned to the power of two that holds it, up to the preferred alignment.
# RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 %s -o %t.s
# RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj %t.s -o %t.o
# RUN: llvm-objdump -t -s -j .text %t.o | FileCheck %s
# RUN: not llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj --defsym=WRONG=1 %s -o %t.o 2>&1 | FileCheck %s --check-prefix=WRONG

  s_endpgm

  .prefalign 6, .Lend0, nop
word:
  s_endpgm
.Lend0:
# CHECK: {{^0+}}4 {{.*}} word

  .prefalign 6, .Lend1, nop
twelve:
  .fill 3, 4, 0x11111111
.Lend1:
# CHECK: {{^0+}}10 {{.*}} twelve

  .prefalign 6, .Lend2, 0xcc
large:
  .fill 100, 4, 0x22222222
.Lend2:
# CHECK: {{^0+}}40 {{.*}} large

# CHECK: 0000 000081bf 000081bf 000080bf 000080bf
# CHECK: 0010 11111111 11111111 11111111 cccccccc

.ifdef WRONG
  .prefalign 6, nowhere, nop
# WRONG: error: 'nowhere' must be a label in this section
.endif
