# A suffix whose relocation would not give the value that the line says.
# RUN: not llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:
# RUN: llvm-mc --dialect=llvm22 -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj %s -o %t.o

start:
  s_mov_b32 s0, table@abs64
# CHECK: [[@LINE-1]]:{{[0-9]+}}: error: @abs64 would overwrite the bytes after this value
  .long table@rel64
# CHECK: [[@LINE-1]]:{{[0-9]+}}: error: @rel64 would overwrite the bytes after this value
  s_mov_b32 s0, table@abs32@lo - start
# CHECK: [[@LINE-1]]:{{[0-9]+}}: error: no relocation can subtract a label from @abs32@lo
  s_mov_b32 s0, table@abs32@lo + 4
  .quad table@abs64
