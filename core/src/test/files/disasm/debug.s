// The line table of an object comes back while the code is as it was, and is dropped once it moves.
// RUN: wavesmith asm -mcpu=gfx900 -c %s -o %t.o
// RUN: wavesmith disasm %t.o -o %t.s 2>&1 | diff /dev/null -
// RUN: wavesmith asm -c %t.s -o %t.same.o 2>&1 | diff /dev/null -
// DEFINE: %{dump} = llvm-objdump -s -r -j .debug_line -j .eh_frame -
// RUN: %{dump} < %t.o > %t.expected
// RUN: %{dump} < %t.same.o | diff %t.expected -
// RUN: sed '/s_sleep 1$/a s_nop 1' %t.s | wavesmith asm -c - -o %t.edited.o 2>&1 | FileCheck --check-prefix=DROPS %s
// RUN: llvm-objdump -h %t.edited.o | FileCheck --check-prefix=EMPTY %s
// DROPS: warning: the debug information is dropped, since an edit has moved the code
// EMPTY: .debug_line 00000000

// So it is if the function keeps its size, and only a row within it moves.
// RUN: sed '/s_sleep 1$/d; /s_sleep 2$/a s_nop 1' %t.s | wavesmith asm -c - -o %t.moved.o 2>&1 | FileCheck --check-prefix=DROPS %s
// An edit that moves no row keeps it.
// RUN: sed 's/s_sleep 2$/s_sleep 3/' %t.s | wavesmith asm -c - -o %t.kept.o 2>&1 | diff /dev/null -
// RUN: %{dump} < %t.kept.o | diff %t.expected -

// That of a linked file is left out.
// RUN: wavesmith asm -mcpu=gfx900 %s -o %t.so
// RUN: wavesmith disasm %t.so -o %t.linked.s 2>&1 | FileCheck --check-prefix=LEAVES %s
// LEAVES: warning: the debug information is left out

// The unwind table follows the edit in both.
// DEFINE: %{frames} = llvm-objdump -s -j .eh_frame -
// RUN: sed '/s_sleep 1$/a s_nop 1' %s | wavesmith asm -mcpu=gfx900 - -o %t.1
// RUN: %{frames} < %t.1 > %t.expected
// RUN: wavesmith asm %t.edited.o -o %t.2
// RUN: %{frames} < %t.2 | diff %t.expected -
// RUN: sed '/s_sleep 1$/a s_nop 1' %t.linked.s | wavesmith asm - -o %t.3
// RUN: %{frames} < %t.3 | diff %t.expected -

  .file 1 "k.cl"
  .type k,@function
k:
  .cfi_startproc
  .loc 1 3
  s_sleep 1
  .loc 1 9
  s_sleep 2
  .cfi_def_cfa 64, 8
  .loc 1 4
  .fill 100, 4, 0xbf800001
  .cfi_undefined 16
  s_endpgm
  .cfi_endproc
  .size k, .-k
