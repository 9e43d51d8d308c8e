// Flat, global and scratch accesses: each way to give an address.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx803 --defsym=GFX803=1 -show-encoding %s | FileCheck %s --check-prefix=GFX803
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 --defsym=GFX900=1 -show-encoding %s | FileCheck %s --check-prefix=GFX900
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx942 --defsym=GFX942=1 -show-encoding %s | FileCheck %s --check-prefix=GFX942
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1030 --defsym=GFX1030=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1030
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1100 --defsym=GFX1100=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1100
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1250 --defsym=GFX1250=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1250

.ifdef GFX803
flat_atomic_cmpswap v9, v[3:4], v[20:21] glc slc
// GFX803: flat_atomic_cmpswap v9, v[3:4], v[20:21] glc slc ; encoding: [0x00,0x00,0x07,0xdd,0x03,0x14,0x00,0x09]
.endif

.ifdef GFX900
flat_load_short_d16_hi v9, v[3:4] inst_offset:4095
// GFX900: flat_load_short_d16_hi v9, v[3:4] offset:4095 ; encoding: [0xff,0x0f,0x94,0xdc,0x03,0x00,0x00,0x09]
global_store_dwordx3 v3, v[20:22], s[10:11] offset:-4096
// GFX900: global_store_dwordx3 v3, v[20:22], s[10:11] offset:-4096 ; encoding: [0x00,0x90,0x78,0xdc,0x03,0x14,0x0a,0x00]
global_load_dword v[3:4], off offset:12 lds
// GFX900: global_load_dword v[3:4], off offset:12 lds ; encoding: [0x0c,0xa0,0x50,0xdc,0x03,0x00,0x7f,0x00]
scratch_load_dword v9, off, s7 offset:-1
// GFX900: scratch_load_dword v9, off, s7 offset:-1 ; encoding: [0xff,0x5f,0x50,0xdc,0x00,0x00,0x07,0x09]
.endif

.ifdef GFX942
global_atomic_add_f64 a[8:9], v3, a[20:21], s[10:11] sc0
// GFX942: global_atomic_add_f64 a[8:9], v3, a[20:21], s[10:11] sc0 ; encoding: [0x00,0x80,0x3d,0xdd,0x03,0x14,0x8a,0x08]
global_load_lds_dword v3, s[10:11] nt sc1
// GFX942: global_load_lds_dword v3, s[10:11] nt sc1 ; encoding: [0x00,0x80,0xaa,0xde,0x03,0x00,0x0a,0x00]
scratch_store_dword v3, v9, s7
// GFX942: scratch_store_dword v3, v9, s7 ; encoding: [0x00,0x60,0x70,0xdc,0x03,0x09,0x07,0x00]
scratch_load_dword a9, off, off offset:64
// GFX942: scratch_load_dword a9, off, off offset:64 ; encoding: [0x40,0x40,0x50,0xdc,0x00,0x00,0xff,0x09]
.endif

.ifdef GFX1030
scratch_load_dword v9, off, off offset:-2048 dlc
// GFX1030: scratch_load_dword v9, off, off offset:-2048 dlc ; encoding: [0x00,0x58,0x30,0xdc,0x00,0x00,0x7f,0x09]
global_load_dword_addtid v9, s[10:11]
// GFX1030: global_load_dword_addtid v9, s[10:11] ; encoding: [0x00,0x80,0x58,0xdc,0x00,0x00,0x0a,0x09]
.endif

.ifdef GFX1100
scratch_store_dword v3, v9, off
// GFX1100: scratch_store_b32 v3, v9, off ; encoding: [0x00,0x00,0x69,0xdc,0x03,0x09,0xfc,0x00]
global_atomic_add v[3:4], v9, off slc
// GFX1100: global_atomic_add_u32 v[3:4], v9, off slc ; encoding: [0x00,0x80,0xd6,0xdc,0x03,0x09,0x7c,0x00]
.endif

.ifdef GFX1250
flat_load_b64 v[8:9], v3, s[10:11] offset:-0x800000 scale_offset
// GFX1250: flat_load_b64 v[8:9], v3, s[10:11] offset:-8388608 scale_offset ; encoding: [0x0a,0x40,0x05,0xec,0x08,0x00,0x01,0x00,0x03,0x00,0x00,0x80]
global_atomic_add_u32 v7, v[4:5], v9, off th:TH_ATOMIC_NT_RETURN scope:SCOPE_SE
// GFX1250: global_atomic_add_u32 v7, v[4:5], v9, off th:TH_ATOMIC_NT_RETURN scope:SCOPE_SE ; encoding: [0x7c,0x40,0x0d,0xee,0x07,0x00,0xb4,0x04,0x04,0x00,0x00,0x00]
global_load_async_to_lds_b64 v7, v3, s[10:11]
// GFX1250: global_load_async_to_lds_b64 v7, v3, s[10:11] ; encoding: [0x0a,0x40,0x18,0xee,0x07,0x00,0x00,0x00,0x03,0x00,0x00,0x00]
global_wb scope:SCOPE_SYS
// GFX1250: global_wb scope:SCOPE_SYS ; encoding: [0x7c,0x00,0x0b,0xee,0x00,0x00,0x0c,0x00,0x00,0x00,0x00,0x00]
.endif
