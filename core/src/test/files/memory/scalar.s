// Scalar memory: each way to give an offset, in each layout.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx700 --defsym=GFX700=1 -show-encoding %s | FileCheck %s --check-prefix=GFX700
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx803 --defsym=GFX803=1 -show-encoding %s | FileCheck %s --check-prefix=GFX803
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx942 --defsym=GFX942=1 -show-encoding %s | FileCheck %s --check-prefix=GFX942
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1030 --defsym=GFX1030=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1030
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1250 --defsym=GFX1250=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1250

.ifdef GFX700
s_load_dword s7, s[10:11], 0xfe
// GFX700: s_load_dword s7, s[10:11], 0xfe ; encoding: [0xfe,0x8b,0x03,0xc0]
s_load_dwordx4 s[8:11], s[10:11], 0x12345
// GFX700: s_load_dwordx4 s[8:11], s[10:11], 0x12345 ; encoding: [0xff,0x0a,0x84,0xc0,0x45,0x23,0x01,0x00]
s_buffer_load_dwordx2 vcc, s[12:15], m0
// GFX700: s_buffer_load_dwordx2 vcc, s[12:15], m0 ; encoding: [0x7c,0x0c,0x75,0xc2]
.endif

.ifdef GFX803
s_load_dwordx8 s[16:23], s[6:7]
// GFX803: s_load_dwordx8 s[16:23], s[6:7], 0x0 ; encoding: [0x03,0x04,0x0e,0xc0,0x00,0x00,0x00,0x00]
s_store_dword s9, s[6:7], 0xfffff glc
// GFX803: s_store_dword s9, s[6:7], 0xfffff glc ; encoding: [0x43,0x02,0x43,0xc0,0xff,0xff,0x0f,0x00]
.endif

.ifdef GFX942
s_load_dwordx2 s[4:5], s[6:7], s9 offset:-20
// GFX942: s_load_dwordx2 s[4:5], s[6:7], s9 offset:-0x14 ; encoding: [0x03,0x41,0x06,0xc0,0xec,0xff,0x1f,0x12]
s_atomic_cmpswap s[4:5], s[6:7], s9 glc
// GFX942: s_atomic_cmpswap s[4:5], s[6:7], s9 glc ; encoding: [0x03,0x01,0x05,0xc2,0x09,0x00,0x00,0x00]
s_atomic_cmpswap s[4:5], s[6:7], s9
// GFX942: s_atomic_cmpswap s[4:5], s[6:7], s9 ; encoding: [0x03,0x01,0x04,0xc2,0x09,0x00,0x00,0x00]
.endif

.ifdef GFX1030
s_load_dword s7, s[10:11], -0x100000 glc dlc
// GFX1030: s_load_dword s7, s[10:11], -0x100000 glc dlc ; encoding: [0xc5,0x41,0x01,0xf4,0x00,0x00,0x10,0xfa]
s_buffer_load_dword s7, s[12:15], s3
// GFX1030: s_buffer_load_dword s7, s[12:15], s3 ; encoding: [0xc6,0x01,0x20,0xf4,0x00,0x00,0x00,0x06]
.endif

.ifdef GFX1250
s_load_dwordx2 s[4:5], s[6:7], s9 scale_offset nv
// GFX1250: s_load_b64 s[4:5], s[6:7], s9 offset:0x0 scale_offset nv ; encoding: [0x03,0x21,0x10,0xf4,0x00,0x00,0x00,0x13]
s_load_b96 s[4:6], s[6:7], 0x7fffff th:TH_LOAD_LU scope:SCOPE_DEV
// GFX1250: s_load_b96 s[4:6], s[6:7], 0x7fffff th:TH_LOAD_LU scope:SCOPE_DEV ; encoding: [0x03,0xa1,0xc0,0xf5,0xff,0xff,0x7f,0xf8]
s_prefetch_data_pc_rel -64, m0, 17
// GFX1250: s_prefetch_data_pc_rel -0x40, m0, 17 ; encoding: [0x40,0x04,0x05,0xf4,0xc0,0xff,0xff,0xfa]
.endif
