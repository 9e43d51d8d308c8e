// Metadata that is cut short is an error wherever it is needed. disasm keeps its bytes.
// RUN: wavesmith asm -mcpu=gfx900 -c %s -o %t.o
// RUN: not wavesmith info %t.o 2>&1 | FileCheck %s
// RUN: not wavesmith check %t.o 2>&1 | FileCheck %s
// RUN: not wavesmith asm %t.o -o %t.so 2>&1 | FileCheck %s
// CHECK: error: {{.*}}the metadata note is cut short
// RUN: wavesmith disasm %t.o | wavesmith asm -c - -o %t.again.o
// RUN: llvm-objdump -s -j .note - < %t.o > %t.expected
// RUN: llvm-objdump -s -j .note - < %t.again.o | diff %t.expected -

k:
  s_endpgm

  .section .note,"a",@note
  .long 7, 100, 32
  .asciz "AMDGPU"
  .p2align 2
  .long 0x80
