// What the memory instructions refuse: the headline and column of LLVM 22, and our hint.
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx700 --defsym=GFX700=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX700 --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx908 --defsym=GFX908=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX908 --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx942 --defsym=GFX942=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX942 --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx1030 --defsym=GFX1030=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX1030 --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx1200 --defsym=GFX1200=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX1200 --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx1250 --defsym=GFX1250=1 -filetype=null %s 2>&1 | FileCheck %s --check-prefix=GFX1250 --implicit-check-not=error:

.ifdef GFX700
s_load_dword s7, s[10:11], 4 glc
// GFX700: :[[@LINE-1]]:30: error: cache policy is not supported for SMRD instructions
flat_load_dword v9, v[3:4] offset:4
// GFX700: :[[@LINE-1]]:28: error: flat offset modifier is not supported on this GPU
// GFX700: hint: add the offset to the address
image_load v9, v3, s[16:23] dmask:0x1 d16
// GFX700: :[[@LINE-1]]:39: error: d16 modifier is not supported on this GPU
image_load v9, v3, s[16:23] dmask:0x1 a16
// GFX700: :[[@LINE-1]]:39: error: a16 modifier is not supported on this GPU
.endif

.ifdef GFX908
flat_atomic_swap a9, v[4:5], a7 glc
// GFX908: :[[@LINE-1]]:1: error: invalid register class: agpr loads and stores not supported on this GPU
global_load_dword a9, v[4:5], off
// GFX908: :[[@LINE-1]]:19: error: invalid operand for instruction
buffer_store_dword v[9:10], off, s[12:15], 0 tfe
// GFX908: :[[@LINE-1]]:46: error: TFE modifier has no meaning for store instructions
buffer_load_dword v9, off, s[12:15], 0 offset:65536
// GFX908: :[[@LINE-1]]:40: error: expected a 16-bit unsigned offset
// GFX908: hint: use 0 to 4095
tbuffer_load_format_x v9, off, s[12:15], dfmt:2, dfmt:2, 0
// GFX908: :[[@LINE-1]]:50: error: invalid operand for instruction
ds_gws_barrier v9 nogds
// GFX908: :[[@LINE-1]]:19: error: nogds is not allowed
.endif

.ifdef GFX942
global_load_dwordx2 v[9:10], v[4:5], off
// GFX942: :[[@LINE-1]]:21: error: invalid operand for instruction
// GFX942: hint: a 64-bit VGPR operand must start at an even register on gfx942
ds_write2_b64 v3, a[9:10], a[12:13]
// GFX942: :[[@LINE-1]]:1: error: invalid register class: vgpr tuples must be 64 bit aligned
// GFX942: hint: a[9:10] must start at an even register on gfx942
ds_write2_b32 v3, a9, v12
// GFX942: :[[@LINE-1]]:23: error: invalid operand for instruction
ds_read2_b32 v[8:9], v3 offset0:256 offset1:256
// GFX942: :[[@LINE-1]]:25: error: invalid offset0 value.
// GFX942: :[[@LINE-2]]:37: error: invalid offset1 value.
ds_read_b32 v9, v3 gds
// GFX942: :[[@LINE-1]]:20: error: gds modifier is not supported on this GPU
ds_gws_init v9 gds
// GFX942: :[[@LINE-1]]:13: error: vgpr must be even aligned
flat_load_dword v9, v[4:5] offset:-1
// GFX942: :[[@LINE-1]]:28: error: expected a 12-bit unsigned offset
// GFX942: hint: use 0 to 4095
global_load_dword v9, v[4:5], off offset:4096
// GFX942: :[[@LINE-1]]:35: error: expected a 13-bit signed offset
// GFX942: hint: use -4096 to 4095
global_load_dword v9, v[4:5], off offset:0x8000000000000000
// GFX942: :[[@LINE-1]]:35: error: expected a 13-bit signed offset
global_atomic_or v9, v[4:5], v7, off
// GFX942: :[[@LINE-1]]:1: error: instruction must use sc0
global_atomic_or v[4:5], v7, off nt sc0
// GFX942: :[[@LINE-1]]:37: error: instruction must not use sc0
s_buffer_load_dword s7, s[12:15], -4
// GFX942: :[[@LINE-1]]:35: error: expected a 20-bit unsigned offset
s_load_dword s7, s[10:11], 0 slc
// GFX942: :[[@LINE-1]]:1: error: invalid cache policy for SMEM instruction
.endif

.ifdef GFX1030
image_load v9, v3, s[16:23] dmask:0x1
// GFX1030: :[[@LINE-1]]:1: error: missing dim operand
image_load v[9:10], v3, s[16:23] dmask:0x7 dim:1D
// GFX1030: :[[@LINE-1]]:1: error: image data size does not match dmask, d16 and tfe
// GFX1030: hint: with these modifiers the data takes 3 registers, not 2
image_sample_b v9, [v3, v7], s[16:23], s[12:15] dmask:0x1 dim:2D
// GFX1030: :[[@LINE-1]]:1: error: image address size does not match dim and a16
// GFX1030: hint: with these modifiers the address takes 3 registers, not 2
image_load v9, [v3, 7], s[16:23] dmask:0x1 dim:2D
// GFX1030: :[[@LINE-1]]:21: error: expected a register
image_gather4 v[9:12], v3, s[16:23], s[12:15] dmask:0x3 dim:1D
// GFX1030: :[[@LINE-1]]:47: error: invalid image_gather dmask: only one bit must be set
image_atomic_or v9, v3, s[16:23] dmask:0x2 dim:1D
// GFX1030: :[[@LINE-1]]:34: error: invalid atomic image dmask
image_msaa_load v9, v3, s[16:23] dmask:0x1 dim:1D
// GFX1030: :[[@LINE-1]]:44: error: invalid dim; must be MSAA type
image_bvh_intersect_ray v[9:12], v[20:27], s[12:15]
// GFX1030: :[[@LINE-1]]:1: error: image address size does not match a16
ds_subrev_u32 v3, v9
// GFX1030: :[[@LINE-1]]:1: error: instruction not supported on this GPU
.endif

.ifdef GFX1200
global_atomic_or_b32 v9, v[4:5], v7, off scope:SCOPE_SE
// GFX1200: :[[@LINE-1]]:42: error: instruction must use th:TH_ATOMIC_RETURN
global_store_b32 v[4:5], v7, off th:TH_LOAD_NT
// GFX1200: :[[@LINE-1]]:34: error: invalid th value for store instructions
// GFX1200: hint: use a name that starts with TH_STORE
global_load_b32 v9, v[4:5], off th:TH_LOAD_BYPASS
// GFX1200: :[[@LINE-1]]:33: error: scope and th combination is not valid
// GFX1200: hint: BYPASS needs scope:SCOPE_SYS
global_load_b32 v9, v[4:5], off scale_offset
// GFX1200: :[[@LINE-1]]:33: error: scale_offset is not supported on this GPU
// GFX1200: :[[@LINE-2]]:33: error: scale_offset is not supported for this instruction
s_load_b32 s7, s[10:11], 0 th:TH_LOAD_NT_RT
// GFX1200: :[[@LINE-1]]:28: error: invalid th value for SMEM instruction
buffer_load_b32 v9, off, s[12:15], null offset:-1
// GFX1200: :[[@LINE-1]]:41: error: expected a 23-bit unsigned offset for buffer ops
buffer_load_b32 v9, off, s[12:15], 0
// GFX1200: :[[@LINE-1]]:1: error: operands are not valid for this GPU or mode
.endif

.ifdef GFX1250
tensor_load_to_lds s[12:15], s[16:23] r128
// GFX1250: :[[@LINE-1]]:1: error: instruction must set modifier r128=0
s_buffer_load_b32 s7, s[12:15], s3 scale_offset
// GFX1250: :[[@LINE-1]]:36: error: scale_offset is not supported for this instruction
.endif
