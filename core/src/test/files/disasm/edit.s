// An edit of the disassembly must give what the same edit of the source gives.
// RUN: wavesmith asm -mcpu=gfx900 %s -o %t.1
// RUN: wavesmith disasm %t.1 -o %t.s
// RUN: FileCheck %s < %t.s
// RUN: sed 's/s_sleep 1$/.fill 70, 4, 0xbf800001/' %s > %t.source.s
// RUN: sed 's/s_sleep 1$/.fill 70, 4, 0xbf800001/' %t.s > %t.edited.s
// RUN: wavesmith asm -mcpu=gfx900 %t.source.s -o %t.2
// RUN: wavesmith asm %t.edited.s -o %t.3
// DEFINE: %{dump} = llvm-objdump -s -T -R -j .text -j .rodata -j .data -j .note -j .eh_frame -
// RUN: %{dump} < %t.2 > %t.expected
// RUN: %{dump} < %t.3 > %t.actual
// RUN: diff %t.expected %t.actual

// The same holds for a relocatable object.
// RUN: wavesmith asm -mcpu=gfx900 -c %s -o %t.o
// RUN: wavesmith disasm %t.o | sed 's/s_sleep 1$/.fill 70, 4, 0xbf800001/' > %t.object.s
// RUN: wavesmith asm %t.object.s -o %t.4
// RUN: %{dump} < %t.4 > %t.actual
// RUN: diff %t.expected %t.actual

// CHECK: .amdgcn_target "amdgcn-amd-amdhsa--gfx900"
  .globl first, second, hidden
  .hidden hidden
  .p2align 8
  .type first,@function
first:
// CHECK: s_cbranch_scc0 [[END:.L_[0-9a-f]+]]
  s_cbranch_scc0 .Lend
// CHECK: s_getpc_b64 s[0:1] ; wavesmith-pin [[PC:.Lpc_[0-9a-f]+]]
// CHECK-NEXT: [[PC]]:
// CHECK: s_add_u32 s0, s0, table@rel32@lo+(.+4-[[PC]])
  s_getpc_b64 s[0:1]
.Lpc:
  s_sleep 1
  s_add_u32 s0, s0, table@rel32@lo+(.+4-.Lpc)
  s_addc_u32 s1, s1, table@rel32@hi+(.+4-.Lpc)
// CHECK: hidden@gotpcrel32@lo
// CHECK: outside@gotpcrel32@lo
  .irp name, hidden, outside
    s_getpc_b64 s[0:1]
    s_add_u32 s0, s0, \name@gotpcrel32@lo+4
    s_addc_u32 s1, s1, \name@gotpcrel32@hi+12
  .endr
// A long jump, and one whose distance is put in a register first.
// CHECK: s_add_u32 s2, s2, ([[END]]-{{.*}})&0xffffffff
// CHECK: s_add_i32 s4, [[END]]-{{.*}}-4, 4
  s_getpc_b64 s[2:3]
1:
  s_add_u32 s2, s2, (.Lend-1b)&0xffffffff
  s_addc_u32 s3, s3, (.Lend-1b)>>32
  s_getpc_b64 s[2:3]
1:
  s_add_i32 s4, .Lend-1b-4, 4
  s_add_u32 s2, s2, s4
  s_addc_u32 s3, s3, 0
  s_sleep 1
// CHECK: s_mov_b32 s0, lit(0x1)
// CHECK-NEXT: .long 0xbe801c01 ; s_getpc_b64 s[0:1]
// CHECK: .long 0xffffffff
  .long 0xbe8000ff, 1, 0xbe801c01
  s_endpgm
  .long 0xffffffff
.Lend:
  s_endpgm
  .size first, .-first

// CHECK: .size first, .-first
// CHECK-NEXT: .p2align 8
  .p2align 8
  .type second,@function
second:
  s_endpgm

  .rodata
  .p2align 6
// CHECK: .amdhsa_kernel second
// CHECK: .wavesmith_bits 48, 0xc00, 0xc00
  .amdhsa_kernel second
    .amdhsa_next_free_vgpr 4
    .amdhsa_next_free_sgpr 4
    .wavesmith_bits 48, 0xc00, 0xc00
  .end_amdhsa_kernel
table:
  .long 1, 2, 3

// CHECK: .quad [[END]]
// CHECK-NEXT: .quad outside+8
  .data
hidden:
  .quad .Lend, outside+8

// CHECK: custom: "a; b"
  .amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels: []
custom: "a; b"
  .end_amdgpu_metadata
