// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -show-encoding %s | FileCheck %s --strict-whitespace

1: s_branch 1b
// CHECK: s_branch .Ltmp0                         ; encoding: [A,A,0x82,0xbf]
// CHECK-NEXT: ;   fixup A - offset: 0, value: .Ltmp0, kind: fixup_si_sopp_br
s_mov_b32 s9, (f + 4)@rel32@lo
// CHECK: value: f@rel32@lo+4, kind: FK_PCRel_4
v_mov_b32 v6, 0
.byte .amdgcn.next_free_vgpr, .amdgcn.next_free_sgpr, .amdgcn.gfx_generation_number
// CHECK: .byte{{.}}7
// CHECK-NEXT: .byte{{.}}10
// CHECK-NEXT: .byte{{.}}9
.long 1 + 2 + u, u * (1 + 2), (u - w) - (u | w)
// CHECK: 1+2+u
// CHECK-NEXT: u*3
// CHECK-NEXT: u-w-(u|w)
.section .text.f,"axG",@progbits,f,comdat
// CHECK: .text.f,"axG",@progbits,f,comdat
.ascii "a\x41\101\n\377"
// CHECK: "aAA\n\377"
