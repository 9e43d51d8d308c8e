// What LLVM encodes as something else without a word: only the llvm22 dialect does the same.
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx90a -filetype=null %s 2>&1 | FileCheck %s
// RUN: not wavesmith asm -mcpu=gfx90a -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: llvm-mc --dialect=llvm22 -triple=amdgcn -mcpu=gfx90a -show-encoding %s | FileCheck %s --check-prefix=BYTES
// RUN: echo 'exp mrt0 v1, v2, v3, v3 compr' | not llvm-mc -triple=amdgcn -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=EXPORT
// RUN: echo 'flat_atomic_or_b32 v[4:5], v7 th:TH_ATOMIC_RETURN' | not llvm-mc -triple=amdgcn -mcpu=gfx1200 2>&1 | FileCheck %s --check-prefix=RETURN

buffer_load_dword v9, v3, s[12:15], 0 offen offset:4104
// CHECK: :[[@LINE-1]]:45: error: the offset does not fit its 12-bit field, and would be encoded as 8
// CHECK: hint: use 0 to 4095
// BYTES: encoding: [0x08,0x10,0x50,0xe0,0x03,0x09,0x03,0x80]
buffer_atomic_add_f32 v9, off, s[12:15], 0 scc
// CHECK: :[[@LINE-1]]:44: error: this instruction does not encode all of this cache policy
// CHECK: hint: it takes only glc slc
image_load v9, v3, s[16:23] dmask:0x11
// CHECK: :[[@LINE-1]]:29: error: dmask does not fit its field
s_atc_probe 128, s[10:11], 0
// CHECK: :[[@LINE-1]]:13: error: the value does not fit its field

// EXPORT: :1:14: error: a compressed export does not read this register
// RETURN: :1:31: error: with this hint the atomic writes its result to v0
