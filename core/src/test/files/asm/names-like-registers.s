// A name that is a register in capitals is refused only if nothing shows that it is a symbol.
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx942 %s -o /dev/null 2>&1 | FileCheck %s -implicit-check-not=error

s_mov_b32 s0, A0
s_mov_b32 s0, S1
s_mov_b32 s0, S2
s_add_u32 s0, s0, S3@rel32@lo+4
s_branch S4
// CHECK: :[[@LINE+1]]:15: error: 'S5' is read as a symbol
s_mov_b32 s0, S5

.set A0, 4
S1:
.globl S2
