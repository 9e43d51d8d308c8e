// The prefetch is counted in lines of 128 bytes, up to 63 on gfx11 and 255 on gfx12.
// RUN: wavesmith asm -mcpu=gfx1100 %s --defsym=BYTES=132 --defsym=USER=16 -o %t && llvm-objdump -D -j .rodata %t | FileCheck %s -DLINES=2 -DUSER=16
// RUN: wavesmith asm -mcpu=gfx1100 %s --defsym=BYTES=12800 --defsym=USER=16 -o %t && llvm-objdump -D -j .rodata %t | FileCheck %s -DLINES=63 -DUSER=16
// RUN: wavesmith asm -mcpu=gfx1201 %s --defsym=BYTES=12800 --defsym=USER=16 -o %t && llvm-objdump -D -j .rodata %t | FileCheck %s -DLINES=100 -DUSER=16
// RUN: wavesmith asm -mcpu=gfx1201 %s --defsym=BYTES=40000 --defsym=USER=3 -o %t && llvm-objdump -D -j .rodata %t | FileCheck %s -DLINES=255 -DUSER=3
// CHECK:     .amdhsa_inst_pref_size [[LINES]]{{$}}
// CHECK:     .amdhsa_next_free_vgpr 24
// CHECK-NOT: xnack
// CHECK:     .amdhsa_user_sgpr_count [[USER]]

// RUN: wavesmith asm -mcpu=gfx1250 %s --defsym=BYTES=4 --defsym=USER=32 -o %t
// RUN: not wavesmith asm -mcpu=gfx1250 %s --defsym=BYTES=4 --defsym=USER=33 -o %t.none 2>&1 | FileCheck %s --check-prefix=MANY -DMOST=32
// RUN: not llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s --defsym=BYTES=4 --defsym=USER=17 2>&1 | FileCheck %s --check-prefix=MANY -DMOST=16
// MANY: error: too many user SGPRs enabled, found {{17|33}}, but only [[MOST]] are supported

// What LLVM 22 lets through still disassembles into itself.
// RUN: llvm-mc --dialect=llvm22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s --defsym=BYTES=4 --defsym=USER=24 -filetype=obj -o %t.o
// RUN: wavesmith asm %t.o -o %t && wavesmith disasm %t -o %t.s && wavesmith asm %t.s -o %t.again
// RUN: llvm-objdump -D -j .rodata %t.again | FileCheck %s -DLINES=1 -DUSER=24

.globl k
.p2align 8
k:
  s_endpgm
  .p2align 2
  .fill BYTES / 4 - 1, 4, 0xbf800000
.Lend:
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_next_free_vgpr min(24, max(8, later))
  .amdhsa_next_free_sgpr 32
  .amdhsa_user_sgpr_count USER
  .amdhsa_inst_pref_size instprefsize(.Lend - k)
.end_amdhsa_kernel
.set later, 200
