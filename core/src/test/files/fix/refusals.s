// An edit that would break something is not made, and the others are.
// RUN: not wavesmith fix -mcpu=gfx900:xnack- %s -o %t.s 2>&1 | FileCheck --check-prefix=LEFT %s
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s
// RUN: not wavesmith fix -mcpu=gfx900:xnack- %t.s -o %t.again.s
// RUN: cmp %t.s %t.again.s

.type skips,@function
skips:

// LEFT-DAG: error: v1 may still be loading
// LEFT-DAG: hint: not mended, since the edit changes the distance at {{.*}}refusals.s:[[@LINE+10]]:3, which would have to differ between its expansions; insert s_waitcnt lgkmcnt(0) before it
// CHECK: .macro skip
// CHECK-NEXT: s_cbranch_scc0 1
// CHECK-NEXT: .endm
// CHECK-NEXT: ds_read_b32 v1, v0
// CHECK-NEXT: skip
// CHECK-NEXT: v_mov_b32 v2, v1
// CHECK-NEXT: skip
// CHECK-NEXT: v_mov_b32 v2, 0
.macro skip
  s_cbranch_scc0 1
.endm
  ds_read_b32 v1, v0
  skip
  v_mov_b32 v2, v1
  skip
  v_mov_b32 v2, 0

// LEFT-DAG: hint: not mended, since the edit changes the distance at {{.*}}, which is not written as an operand
// CHECK: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: ds_read_b32 v3, v0
// CHECK-NEXT: .long 0xbf840001
// CHECK-NEXT: v_mov_b32 v2, v3
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
  s_waitcnt lgkmcnt(0)
  ds_read_b32 v3, v0
  .long 0xbf840001
  v_mov_b32 v2, v3
  s_waitcnt lgkmcnt(0)

// LEFT-DAG: hint: not mended, since the instruction has no statement of its own
// CHECK: ds_read_b32 v1, v0
// CHECK-NEXT: .long 0x7e040280, 0x7e040301
  ds_read_b32 v1, v0
  .long 0x7e040280, 0x7e040301

// LEFT-DAG: hint: not mended, since with the edit, the assembler says: too long
// CHECK: start:
// CHECK-NEXT: ds_read_b32 v4, v0
// CHECK-NEXT: v_mov_b32 v2, v4
// CHECK-NEXT: .if . - start > 12
// CHECK-NEXT: .error "too long"
// CHECK-NEXT: .endif
start:
  ds_read_b32 v4, v0
  v_mov_b32 v2, v4
  .if . - start > 12
  .error "too long"
  .endif

// CHECK: ds_read_b32 v5, v0
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: v_mov_b32 v2, v5
// CHECK-NEXT: s_endpgm
  ds_read_b32 v5, v0
  v_mov_b32 v2, v5
  s_endpgm

// LEFT-DAG: hint: not mended, since {{.*}} computes an address in the code, which an insertion could move
// CHECK: .type indexes,@function
// CHECK-NEXT: indexes:
// CHECK-NEXT: ds_read_b32 v6, v0
// CHECK-NEXT: v_mov_b32 v2, v6
// CHECK-NEXT: ds_read_b32 v7, v0
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: v_mov_b32 v2, v7
// CHECK-NEXT: s_getpc_b64 s[0:1]
// CHECK-NEXT: s_add_u32 s0, s0, s2
// CHECK-NEXT: s_addc_u32 s1, s1, 0
// CHECK-NEXT: s_load_dword s3, s[0:1], 0
// CHECK-NEXT: s_endpgm
.section .text.indexes,"ax",@progbits
.type indexes,@function
indexes:
  ds_read_b32 v6, v0
  v_mov_b32 v2, v6
  ds_read_b32 v7, v0
  s_waitcnt lgkmcnt(1)
  v_mov_b32 v2, v7
  s_getpc_b64 s[0:1]
  s_add_u32 s0, s0, s2
  s_addc_u32 s1, s1, 0
  s_load_dword s3, s[0:1], 0
  s_endpgm
