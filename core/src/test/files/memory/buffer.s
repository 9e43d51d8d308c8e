// Buffer accesses, typed and untyped.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx600 --defsym=GFX600=1 -show-encoding %s | FileCheck %s --check-prefix=GFX600
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx803 --defsym=GFX803=1 -show-encoding %s | FileCheck %s --check-prefix=GFX803
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx810 --defsym=GFX810=1 -show-encoding %s | FileCheck %s --check-prefix=GFX810
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx950 --defsym=GFX950=1 -show-encoding %s | FileCheck %s --check-prefix=GFX950
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1100 --defsym=GFX1100=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1100
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1200 --defsym=GFX1200=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1200

.ifdef GFX600
buffer_load_dwordx2 v[9:10], v[3:4], s[12:15], -1 addr64 offset:4095 glc slc
// GFX600: buffer_load_dwordx2 v[9:10], v[3:4], s[12:15], -1 addr64 offset:4095 glc slc ; encoding: [0xff,0xcf,0x34,0xe0,0x03,0x09,0x43,0xc1]
tbuffer_store_format_xy v[9:10], off, s[12:15], nfmt:4, dfmt:11, s7
// GFX600: tbuffer_store_format_xy v[9:10], off, s[12:15], s7 format:[BUF_DATA_FORMAT_32_32,BUF_NUM_FORMAT_UINT] ; encoding: [0x00,0x00,0x5d,0xea,0x00,0x09,0x03,0x07]
.endif

.ifdef GFX803
buffer_load_format_d16_xyz v[9:11], v3, s[12:15], 0.5 idxen
// GFX803: buffer_load_format_d16_xyz v[9:11], v3, s[12:15], 0.5 idxen ; encoding: [0x00,0x20,0x28,0xe0,0x03,0x09,0x03,0xf0]
buffer_store_lds_dword s[12:15], s7 offset:8 lds slc
// GFX803: buffer_store_lds_dword s[12:15], s7 offset:8 lds slc ; encoding: [0x08,0x00,0xf7,0xe0,0x00,0x00,0x03,0x07]
.endif

.ifdef GFX810
buffer_load_format_d16_xyz v[9:10], v3, s[12:15], 0.5 idxen
// GFX810: buffer_load_format_d16_xyz v[9:10], v3, s[12:15], 0.5 idxen ; encoding: [0x00,0x20,0x28,0xe0,0x03,0x09,0x03,0xf0]
.endif

.ifdef GFX950
buffer_load_dwordx4 v3, s[12:15], s7 offen sc0 lds
// GFX950: buffer_load_dwordx4 v3, s[12:15], s7 offen sc0 lds ; encoding: [0x00,0x50,0x5d,0xe0,0x03,0x00,0x03,0x07]
buffer_atomic_pk_add_bf16 a9, v[4:5], s[12:15], 0 idxen offen sc0
// GFX950: buffer_atomic_pk_add_bf16 a9, v[4:5], s[12:15], 0 idxen offen sc0 ; encoding: [0x00,0x70,0x48,0xe1,0x04,0x09,0x83,0x80]
buffer_inv sc0 sc1
// GFX950: buffer_inv sc0 sc1 ; encoding: [0x00,0xc0,0xa4,0xe0,0x00,0x00,0x00,0x00]
.endif

.ifdef GFX1100
buffer_load_dword v[9:10], v3, s[12:15], null offen dlc tfe
// GFX1100: buffer_load_b32 v[9:10], v3, s[12:15], null offen dlc tfe ; encoding: [0x00,0x20,0x50,0xe0,0x03,0x09,0x63,0x7c]
tbuffer_load_format_d16_xy v9, off, s[12:15], m0 format:[BUF_FMT_16_16_FLOAT] offset:4
// GFX1100: tbuffer_load_d16_format_xy v9, off, s[12:15], m0 format:[BUF_FMT_16_16_FLOAT] offset:4 ; encoding: [0x04,0x80,0xec,0xe8,0x00,0x09,0x03,0x7d]
.endif

.ifdef GFX1200
buffer_store_b96 v[9:11], v3, s[12:15], null offen offset:0x7fffff th:TH_STORE_BYPASS scope:SCOPE_SYS
// GFX1200: buffer_store_b96 v[9:11], v3, s[12:15], null offen offset:8388607 th:TH_STORE_BYPASS scope:SCOPE_SYS ; encoding: [0x7c,0x00,0x07,0xc4,0x09,0x18,0xbc,0x40,0x03,0xff,0xff,0x7f]
buffer_atomic_fmin v9, off, s[12:15], s7 th:TH_ATOMIC_RETURN
// GFX1200: buffer_atomic_min_num_f32 v9, off, s[12:15], s7 th:TH_ATOMIC_RETURN ; encoding: [0x07,0x40,0x14,0xc4,0x09,0x18,0x90,0x00,0x00,0x00,0x00,0x00]
.endif
