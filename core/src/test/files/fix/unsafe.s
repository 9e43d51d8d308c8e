// Each of these edits would assemble and pass the checks, and change what the code does.
// RUN: not wavesmith fix -mcpu=gfx900:xnack- %s -o %t.s 2>&1 | FileCheck %s
// RUN: cmp %s %t.s

// CHECK: hint: not mended, since {{.*}}unsafe.s:[[@LINE+7]]:3 computes an address in the code
.section .text.vector_base,"ax",@progbits
.type vector_base,@function
vector_base:
  ds_read_b32 v1, v0
  s_getpc_b64 s[0:1]
  v_mov_b32 v2, v1
  global_load_dword v3, v4, s[0:1]
  s_endpgm
  .long 42

// CHECK: hint: not mended, since the edit changes the distance at {{.*}}, which also serves as something else
.section .text.others,"ax",@progbits
.type selected,@function
selected:
  ds_read_b32 v1, v0
  s_getpc_b64 s[0:1]
  s_cselect_b64 s[2:3], s[0:1], s[6:7]
  v_mov_b32 v2, v1
  s_load_dword s4, s[2:3], 20
  s_endpgm
  .long 42

// CHECK: hint: not mended, since the edit changes the distance at {{.*}}, which would have to differ between paths
.type two_targets,@function
two_targets:
  ds_read_b32 v1, v0
  s_getpc_b64 s[0:1]
  s_cbranch_scc1 near
  s_add_u32 s0, s0, 12
near:
  s_add_u32 s0, s0, 20
  s_load_dword s4, s[0:1], 0
  s_mov_b32 s5, 1
  v_mov_b32 v2, v1
  s_mov_b32 s5, 2
  s_endpgm

// CHECK: hint: not mended, since the edit moves {{.*}}unsafe.s:[[@LINE+5]]:3 away from its relocation
.type relocated,@function
relocated:
  ds_read_b32 v1, v0
  v_mov_b32 v2, v1
  s_mov_b32 s0, 0x12345
  s_endpgm
.reloc relocated+16, R_AMDGPU_ABS32_LO, outside

// CHECK: hint: not mended, since the edit moves the code away from the symbol second_entry
.type aliased,@function
aliased:
  ds_read_b32 v1, v0
  v_mov_b32 v2, v1
  s_endpgm
.set second_entry, aliased+12

// CHECK: hint: not mended, since the edit changes the distance at .data+0x0, which is not written as an operand
.type pointed_into,@function
pointed_into:
  ds_read_b32 v1, v0
  v_mov_b32 v2, v1
  s_endpgm
.pushsection .data
  .quad pointed_into+12
.popsection

.macro in_text statement:vararg
  \statement
.endm
.macro in_rodata statement:vararg
  \statement
.endm

// CHECK-COUNT-2: hint: not mended, since the same line of the macro also writes data
.type shared,@function
shared:
  ds_read_b32 v1, v0
  in_text v_mov_b32 v2, v1
  ds_read_b32 v1, v0
  in_rodata v_mov_b32 v2, v1
  s_endpgm
  in_text .long 42
.rodata
  in_rodata .long 7
