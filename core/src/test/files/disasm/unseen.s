// Addresses that pass through a callee or through memory follow an edit, or stop it.
// DEFINE: %{try} = wavesmith disasm %t.1 -o %t.s 2>&1 | FileCheck --check-prefix=WARNS %s \
// DEFINE:   && FileCheck %s < %t.s \
// DEFINE:   && sed '/s_sleep 1$/a s_nop 1' %t.s | wavesmith asm -c - -o %t.2 \
// DEFINE:   && sed '/s_sleep 2$/a s_nop 1' %t.s | not wavesmith asm -c - -o %t.2 \
// DEFINE:   && sed '/s_sleep 3$/a s_nop 1' %t.s | not wavesmith asm -c - -o %t.2 \
// DEFINE:   && sed '/s_sleep 4$/a s_nop 1' %t.s | not wavesmith asm -c - -o %t.2
// RUN: wavesmith asm -mcpu=gfx900 %s -o %t.1 && %{try}
// RUN: wavesmith asm -mcpu=gfx900 -c %s -o %t.1 && %{try}

// Only a relocation shows that an unknown callee hands back its return address.
// RUN: sed '/s_sleep 5$/a s_nop 1' %t.s | not wavesmith asm -c - -o %t.2

// A known callee does.
// CHECK: s_add_u32 s0, s0, table@rel32@lo+(.+4-(.Lpc_{{[0-9a-f]+}}+4))
.type known,@function
known:
  s_call_b64 s[30:31], where
  s_sleep 1
  s_add_u32 s0, s0, table@rel32@lo+8
  s_endpgm
.type where,@function
where:
  s_mov_b64 s[0:1], s[30:31]
  s_setpc_b64 s[30:31]

.section .unknown,"ax",@progbits
.type unknown,@function
unknown:
  s_swappc_b64 s[30:31], s[8:9]
  s_sleep 5
  s_add_u32 s0, s0, table@rel32@lo+8
  s_endpgm

// The callee may leave the program counter where it is.
// WARNS-DAG: warning: the address at scalar+0x14 will not follow an edit
// WARNS-DAG: warning: the address at vector+0x18 will not follow an edit
.section .scalar,"ax",@progbits
.type scalar,@function
scalar:
  s_getpc_b64 s[4:5]
  s_add_u32 s6, s4, table@rel32@lo+4
  s_swappc_b64 s[30:31], s[8:9]
  s_sleep 2
  s_add_u32 s4, s4, table@rel32@lo+20
  s_endpgm

.section .vector,"ax",@progbits
.type vector,@function
vector:
  s_getpc_b64 s[4:5]
  v_mov_b32 v3, s4
  s_add_u32 s4, s4, table@rel32@lo+8
  s_swappc_b64 s[30:31], s[8:9]
  s_sleep 4
  v_add_u32 v3, table@rel32@lo+24, v3
  s_endpgm

// One of several blocks is picked by a product, and its address goes through LDS.
// WARNS-DAG: warning: the address at stored+0x10 will not follow an edit
// WARNS-DAG: warning: the address at stored+0x18 will not follow an edit
.section .stored,"ax",@progbits
.type stored,@function
stored:
  s_getpc_b64 s[4:5]
1:
  s_add_u32 s4, s4, 2f-1b
  s_mul_i32 s2, s2, 8
  s_add_u32 s4, s4, s2
  v_mov_b32 v1, s4
  ds_write_b32 v0, v1
  ds_read_b32 v1, v0
  v_readfirstlane_b32 s4, v1
  s_setpc_b64 s[4:5]
2:
  s_sleep 3
  s_endpgm
  s_nop 1
  s_endpgm

.rodata
table:
  .long 1
