// Images, rays and tensors, whose operand sizes follow from their modifiers.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx803 --defsym=GFX803=1 -show-encoding %s | FileCheck %s --check-prefix=GFX803
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 --defsym=GFX900=1 -show-encoding %s | FileCheck %s --check-prefix=GFX900
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx90a --defsym=GFX90A=1 -show-encoding %s | FileCheck %s --check-prefix=GFX90A
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1030 --defsym=GFX1030=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1030
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1100 --defsym=GFX1100=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1100
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1200 --defsym=GFX1200=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1200
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1250 --defsym=GFX1250=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1250

.ifdef GFX803
image_load v[9:12], v[3:5], s[16:23] dmask:0x7 unorm r128 tfe da d16
// GFX803: image_load v[9:12], v[3:5], s[16:23] dmask:0x7 unorm r128 tfe da d16 ; encoding: [0x00,0xd7,0x01,0xf0,0x03,0x09,0x04,0x80]
.endif

.ifdef GFX900
image_gather4_c v[9:10], v[3:5], s[16:23], s[12:15] dmask:0x4 a16 d16
// GFX900: image_gather4_c v[9:10], v[3:5], s[16:23], s[12:15] dmask:0x4 a16 d16 ; encoding: [0x00,0x84,0x20,0xf1,0x03,0x09,0x64,0x80]
.endif

.ifdef GFX90A
image_atomic_cmpswap a[8:11], v[4:5], s[16:23] dmask:0xf unorm glc
// GFX90A: image_atomic_cmpswap a[8:11], v[4:5], s[16:23] dmask:0xf unorm glc ; encoding: [0x00,0x3f,0x45,0xf0,0x04,0x08,0x04,0x00]
.endif

.ifdef GFX1030
image_sample_c_d_cl_o v9, [v30, v3, v7, v5, v21, v2, v40, v41, v8, v11, v1, v0], s[16:23], s[12:15] dmask:0x1 dim:3D
// GFX1030: image_sample_c_d_cl_o v9, [v30, v3, v7, v5, v21, v2, v40, v41, v8, v11, v1, v0], s[16:23], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_3D ; encoding: [0x16,0x01,0xec,0xf0,0x1e,0x09,0x64,0x00,0x03,0x07,0x05,0x15,0x02,0x28,0x29,0x08,0x0b,0x01,0x00,0x00]
image_sample_d v9, v[32:39], s[16:23], s[12:15] dmask:0x1 dim:2D
// GFX1030: image_sample_d v9, v[32:39], s[16:23], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D ; encoding: [0x08,0x01,0x88,0xf0,0x20,0x09,0x64,0x00]
image_sample_d_g16 v9, [v30, v3, v7], s[16:23], s[12:15] dmask:0x1 dim:2D a16
// GFX1030: image_sample_d_g16 v9, [v30, v3, v7], s[16:23], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D a16 ; encoding: [0x0b,0x01,0x88,0xf0,0x1e,0x09,0x64,0x40,0x03,0x07,0x00,0x00]
image_bvh_intersect_ray v[9:12], v[20:27], s[12:15] a16
// GFX1030: image_bvh_intersect_ray v[9:12], v[20:27], s[12:15] a16 ; encoding: [0x01,0x9f,0x98,0xf1,0x14,0x09,0x03,0x40]
.endif

.ifdef GFX1100
image_sample_d v[9:10], [v30, v3, v7, v5, v[40:44]], s[16:23], s[12:15] dmask:0xa dim:3D
// GFX1100: image_sample_d v[9:10], [v30, v3, v7, v5, v[40:44]], s[16:23], s[12:15] dmask:0xa dim:SQ_RSRC_IMG_3D ; encoding: [0x09,0x0a,0x70,0xf0,0x1e,0x09,0x04,0x0c,0x03,0x07,0x05,0x28]
image_sample_l off, [v30, v3], s[16:23], s[12:15] dmask:0x1 dim:1D
// GFX1100: image_sample_l off, [v30, v3], s[16:23], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_1D ; encoding: [0x01,0x01,0x74,0xf0,0x1e,0x00,0x04,0x0c,0x03,0x00,0x00,0x00]
image_msaa_load v[9:12], [v30, v3, v7], s[16:23] dmask:0x2 dim:2D_MSAA
// GFX1100: image_msaa_load v[9:12], [v30, v3, v7], s[16:23] dmask:0x2 dim:SQ_RSRC_IMG_2D_MSAA ; encoding: [0x19,0x02,0x60,0xf0,0x1e,0x09,0x04,0x00,0x03,0x07,0x00,0x00]
.endif

.ifdef GFX1200
image_store_mip v[9:10], [v30, v3, v7], s[16:23] dmask:0xf dim:1D_ARRAY th:TH_STORE_NT d16
// GFX1200: image_store_mip v[9:10], [v30, v3, v7], s[16:23] dmask:0xf dim:SQ_RSRC_IMG_1D_ARRAY th:TH_STORE_NT d16 ; encoding: [0x24,0xc0,0xc1,0xd3,0x09,0x20,0x10,0x00,0x1e,0x03,0x07,0x00]
image_atomic_add v9, [v3], s[16:23] dmask:0x1 dim:1D th:TH_ATOMIC_RETURN
// GFX1200: image_atomic_add_uint v9, v3, s[16:23] dmask:0x1 dim:SQ_RSRC_IMG_1D th:TH_ATOMIC_RETURN ; encoding: [0x00,0x00,0x43,0xd0,0x09,0x20,0x10,0x00,0x03,0x00,0x00,0x00]
image_bvh8_intersect_ray v[50:59], [v[2:3], v[8:9], v[20:22], v[30:32], v7], s[12:15]
// GFX1200: image_bvh8_intersect_ray v[50:59], [v[2:3], v[8:9], v[20:22], v[30:32], v7], s[12:15] ; encoding: [0x10,0x40,0xe0,0xd3,0x32,0x18,0x00,0x07,0x02,0x08,0x14,0x1e]
.endif

.ifdef GFX1250
tensor_load_to_lds s[12:15], s[16:23]
// GFX1250: tensor_load_to_lds s[12:15], s[16:23] ; encoding: [0x01,0x00,0x71,0xd0,0x00,0x00,0x00,0x7c,0x0c,0x10,0x7c,0x7c]
tensor_store_from_lds s[12:15], s[16:23], s[32:35], s[40:43] th:TH_STORE_HT
// GFX1250: tensor_store_from_lds s[12:15], s[16:23], s[32:35], s[40:43] th:TH_STORE_HT ; encoding: [0x01,0x40,0x71,0xd0,0x00,0x00,0x20,0x7c,0x0c,0x10,0x20,0x28]
.endif
