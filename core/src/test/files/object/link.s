// The addresses and bytes here are those that ld.lld -shared gives.
// RUN: wavesmith asm -mcpu=gfx900 -c %s --defsym=SECOND=0 -o %t.1.o
// RUN: wavesmith asm -mcpu=gfx900 -c %s --defsym=SECOND=1 -o %t.2.o
// RUN: wavesmith asm %t.1.o %t.2.o -o %t
// RUN: llvm-objdump -h -T -R %t | FileCheck %s
// RUN: llvm-objdump -s -j .gnu.hash -j .hash -j .rodata -j .text %t | FileCheck %s --check-prefix=BYTES

// RUN: not wavesmith asm %t.1.o %t.1.o -o %t.none 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: error: duplicate symbol 'first', defined in {{.*}}1.o and in {{.*}}1.o
// RUN: not wavesmith asm %t.1.o -o %t.none 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: 1.o:(.text+0x10): relocation R_AMDGPU_REL32_LO against 'second' cannot be resolved: the symbol is undefined
// RUN: wavesmith asm -mcpu=gfx906 -c %s --defsym=SECOND=1 -o %t.3.o
// RUN: not wavesmith asm %t.1.o %t.3.o -o %t.none 2>&1 | FileCheck %s --check-prefix=MIXED
// MIXED: error: cannot link {{.*}}gfx906, version 6) with {{.*}}gfx900, version 6)

.if SECOND
  .globl second
  .protected second
  .p2align 4
second:
  s_add_u32 s0, s0, .Lword@rel32@lo
  .data
  .quad second, outside+4
.else
  .globl first
first:
  s_getpc_b64 s[0:1]
  s_add_u32 s0, s0, outside@gotpcrel32@lo+4
  s_add_u32 s0, s0, second@rel32@lo+4
.endif

  .section .text.shared,"axG",@progbits,shared,comdat
  .weak shared
shared:
  s_endpgm

  .section .rodata.str1.1,"aMS",@progbits,1
  .asciz "one"
.Lword:
  .asciz "two"
  .asciz "three"

  .comm counter, 8, 3

// CHECK:   1 .dynsym        00000090 0000000000000200 DATA
// CHECK:   2 .gnu.hash      0000002c 0000000000000290 DATA
// CHECK:   3 .hash          00000038 00000000000002bc DATA
// CHECK:   4 .dynstr        00000025 00000000000002f4 DATA
// CHECK:   5 .rela.dyn      00000048 0000000000000320 DATA
// CHECK:   6 .rodata        0000000e 0000000000000368 DATA
// CHECK:   7 .text          00000028 0000000000001380 TEXT
// CHECK:   8 .dynamic       000000b0 00000000000023a8 DATA
// CHECK:   9 .got           00000008 0000000000002458 DATA
// CHECK:  10 .relro_padding 00000ba0 0000000000002460 BSS
// CHECK:  11 .data          00000010 0000000000003460 DATA
// CHECK:  12 .bss           00000008 0000000000003470 BSS
// CHECK: 0000000000000000      D  *UND* 0000000000000000 outside
// CHECK: 0000000000001380 g    D  .text 0000000000000000 first
// CHECK: 00000000000013a0 g    D  .text 0000000000000000 .protected second
// CHECK: 0000000000001394  w   D  .text 0000000000000000 shared
// CHECK: 0000000000003470 g    DO .bss 0000000000000008 counter
// CHECK: 0000000000003460 R_AMDGPU_RELATIVE64      *ABS*+0x13a0
// CHECK: 0000000000002458 R_AMDGPU_ABS64           outside
// CHECK: 0000000000003468 R_AMDGPU_ABS64           outside+0x4

// BYTES: Contents of section .gnu.hash:
// BYTES:  0290 01000000 02000000 01000000 1a000000
// BYTES:  02a0 4a200010 20001000 02000000 8c4b700f
// BYTES:  02b0 40207c1b 9c5cb11b 6539f5d3
// BYTES: Contents of section .hash:
// BYTES:  02bc 06000000 06000000 03000000 00000000
// BYTES:  02cc 00000000 00000000 05000000 01000000
// BYTES:  02dc 00000000 00000000 00000000 02000000
// BYTES:  02ec 00000000 04000000
// BYTES: Contents of section .rodata:
// BYTES:  0368 6f6e6500 74687265 65007477 6f00
// BYTES: Contents of section .text:
// BYTES:  1380 001c80be 00ff0080 d4100000 00ff0080
// BYTES:  1390 14000000 000081bf 00000000 00000000
// BYTES:  13a0 00ff0080 ceefffff
