// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s

// Only true and false are Boolean; other spellings stay strings.
// CHECK: - true
// CHECK-NEXT: - 'True'
// CHECK-NEXT: - yes
// CHECK-NEXT: - n{{$}}

.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels: []
custom: [true, True, yes, n]
...
.end_amdgpu_metadata
