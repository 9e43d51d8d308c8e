// An output never replaces an input.
// RUN: echo s_endpgm > %t.s
// RUN: not wavesmith asm -mcpu=gfx942 %t.s -o %t.s 2>&1 | FileCheck %s --check-prefix=SAME
// RUN: wavesmith asm -mcpu=gfx942 -c %t.s -o %t.o
// RUN: not wavesmith disasm %t.o -o %t.o 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: error: {{.*}}: the output would replace the input

// An object must be for the GPU that was asked for, and its faults name it.
// RUN: wavesmith asm -mcpu=gfx942 %t.o -o %t.hsaco
// RUN: not wavesmith asm -mcpu=gfx900 %t.o -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=GPU
// GPU: .o: it is for gfx942, but -mcpu is gfx900
// RUN: not wavesmith asm %t.hsaco -o %t.again 2>&1 | FileCheck %s --check-prefix=LINKED
// LINKED: .hsaco: not a relocatable object

// RUN: printf '\377\376a\0' > %t.inc && echo '.include "%t.inc"' > %t.s
// RUN: not wavesmith asm -mcpu=gfx942 %t.s -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: .s:1:1: error: {{.*}}.inc is in UTF-16; save it as UTF-8
