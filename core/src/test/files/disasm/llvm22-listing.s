// A listing may spell words as LLVM 22 does, in lines that asm refuses or encodes otherwise. The
// llvm22 dialect gives the words back, and a new disassembly of them is one that asm takes as it is.
// RUN: not wavesmith asm -c %s -o %t.o
// RUN: llvm-mc --dialect=llvm22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1201 -mattr=+wavefrontsize64 \
// RUN:   -filetype=obj %s -o %t.o
// RUN: wavesmith disasm %t.o -o %t.s
// RUN: FileCheck %s < %t.s
// RUN: wavesmith asm -c %t.s -o %t.again.o
// RUN: cmp %t.o %t.again.o

	.wavesmith_wave_size 64
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1201"
	.amdhsa_code_object_version 6

	.section .text,"ax",@progbits
	.p2align 2
k:
// CHECK: .long 0xbfc00064 ; s_wait_loadcnt 0x64
	s_wait_loadcnt 0x64
// CHECK: .long 0xbf900164 ; s_trap 0x164
	s_trap 0x164
// CHECK: .long 0xd6850005, 0x000000c1 ; v_s_rcp_f16 s5, -1
	v_s_rcp_f16 s5, -1
	s_endpgm
