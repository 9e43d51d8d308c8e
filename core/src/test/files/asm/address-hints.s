// A hint for a wrong address keeps the base and the modifiers that were written.
// RUN: not wavesmith asm -mcpu=gfx942 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=hint:

global_store_dword v[6:7], v1, s[2:3]
// CHECK: hint: with these operands, operand 1 must be a VGPR, such as v6
global_load_dword v1, v4, off
// CHECK: hint: with these operands, operand 2 must be 2 VGPRs, such as v[4:5]
global_atomic_add v1, v[4:5], v6, s[2:3] sc0
// CHECK: hint: with these operands, operand 2 must be a VGPR, such as v4
buffer_load_dword v1, v[2:3], s[4:7], 0 offen
// CHECK: hint: with these operands, operand 2 must be a VGPR, such as v2
buffer_load_dword v1, v2, s[4:7], 0 idxen offen
// CHECK: hint: with these operands, operand 2 must be 2 VGPRs, such as v[2:3]
buffer_load_dword v1, v2, s[4:7], 0
// CHECK: hint: operand 5 is missing: offen
buffer_load_dword v1, off, s[4:7], 0 offen
// CHECK: hint: with offen, the address must be in VGPRs
scratch_load_dword v1, v2, s[2:3]
// CHECK: hint: with these operands, operand 3 must be an SGPR, such as s2
flat_load_dword v1, v[2:3], off
// CHECK: hint: this instruction takes no off here
