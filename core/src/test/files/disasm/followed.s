// Addresses that only seem hard to follow. An edit gives what it gives in the source.
// RUN: wavesmith asm -mcpu=gfx900 %s -o %t.1
// RUN: wavesmith disasm %t.1 -o %t.s 2>&1 | FileCheck --allow-empty --check-prefix=QUIET %s
// RUN: sed '/s_sleep 1$/a s_nop 1' %t.s | wavesmith asm - -o %t.2
// RUN: sed 's/s_sleep 1$/&\ns_nop 1/' %s | wavesmith asm -mcpu=gfx900 - -o %t.3
// RUN: cmp %t.2 %t.3
// QUIET-NOT: warning

// A function's address stays in v0 on a path that no lane takes.
.type leftover,@function
leftover:
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, choice@rel32@lo+4
  s_addc_u32 s5, s5, choice@rel32@hi+12
  v_mov_b32 v0, s4
  s_cbranch_execz 1f
  s_swappc_b64 s[30:31], s[4:5]
1:
  v_add_u32 v0, v0, v7
  global_store_dword v[2:3], v0, off
  s_sleep 1
  s_endpgm

// The words of a table that is indexed only look like branches.
.type indexed,@function
indexed:
  s_getpc_b64 s[0:1]
1:
  s_add_u32 s0, s0, .Ltable-1b
  s_addc_u32 s1, s1, 0
  global_load_dword v2, v0, s[0:1]
  s_branch 2f
.Ltable:
  .long 0xbf820003, 0xbf85fffa, 7
2:
  s_sleep 1
  s_endpgm

// One call has a dozen subroutines to choose from.
.type choice,@function
choice:
.irp n,0,1,2,3,4,5,6,7,8,9,10,11
  s_getpc_b64 s[12:13]
1:
  s_add_i32 s8, .Lsub\n-1b-4, 4
  s_add_u32 s12, s12, s8
  s_addc_u32 s13, s13, 0
  s_cmp_eq_u32 s20, \n
  s_cbranch_scc1 .Lchosen
.endr
.Lchosen:
  s_swappc_b64 s[14:15], s[12:13]
  s_endpgm
.irp n,0,1,2,3,4,5,6,7,8,9,10,11
.Lsub\n:
  s_sleep 1
  s_setpc_b64 s[14:15]
.endr
