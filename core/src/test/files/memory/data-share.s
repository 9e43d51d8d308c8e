// The local and global data shares.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx700 --defsym=GFX700=1 -show-encoding %s | FileCheck %s --check-prefix=GFX700
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx950 --defsym=GFX950=1 -show-encoding %s | FileCheck %s --check-prefix=GFX950
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1200 --defsym=GFX1200=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1200

.ifdef GFX700
ds_add_rtn_u64 v[9:10], v3, v[20:21] offset:65535 gds
// GFX700: ds_add_rtn_u64 v[9:10], v3, v[20:21] offset:65535 gds ; encoding: [0xff,0xff,0x82,0xd9,0x03,0x14,0x00,0x09]
ds_gws_init v7 offset:2 gds
// GFX700: ds_gws_init v7 offset:2 gds ; encoding: [0x02,0x00,0x66,0xd8,0x07,0x00,0x00,0x00]
.endif

.ifdef GFX950
ds_write2st64_b64 v3, a[8:9], a[12:13] offset0:3 offset1:255
// GFX950: ds_write2st64_b64 v3, a[8:9], a[12:13] offset0:3 offset1:255 ; encoding: [0x03,0xff,0x9e,0xda,0x03,0x08,0x0c,0x00]
ds_read_b128 a[4:7], v3 offset:16
// GFX950: ds_read_b128 a[4:7], v3 offset:16 ; encoding: [0x10,0x00,0xfe,0xdb,0x03,0x00,0x00,0x04]
ds_read_b96_tr_b6 v[5:7], v3
// GFX950: ds_read_b96_tr_b6 v[5:7], v3 ; encoding: [0x00,0x00,0xc2,0xd9,0x03,0x00,0x00,0x05]
ds_swizzle_b32 v9, v3 offset:swizzle(SWAP,4)
// GFX950: ds_swizzle_b32 v9, v3 offset:swizzle(SWAP,4) ; encoding: [0x1f,0x10,0x7a,0xd8,0x03,0x00,0x00,0x09]
.endif

.ifdef GFX1200
ds_read2_b32 v[9:10], v3 offset1:7
// GFX1200: ds_load_2addr_b32 v[9:10], v3 offset1:7 ; encoding: [0x00,0x07,0xdc,0xd8,0x03,0x00,0x00,0x09]
ds_subrev_u32 v3, v9
// GFX1200: ds_rsub_u32 v3, v9 ; encoding: [0x00,0x00,0x08,0xd8,0x03,0x09,0x00,0x00]
ds_bvh_stack_rtn_b32 v9, v3, v4, v[12:15] offset:8
// GFX1200: ds_bvh_stack_push4_pop1_rtn_b32 v9, v3, v4, v[12:15] offset:8 ; encoding: [0x08,0x00,0x80,0xdb,0x03,0x04,0x0c,0x09]
.endif
