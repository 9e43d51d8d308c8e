// A tab around a value is a blank, but one in a string stays.
// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 %s | FileCheck %s -strict-whitespace

// CHECK:      - 'n	#1'
// CHECK-NEXT: - 'sum:	2'
// CHECK-NEXT: - 'it''s	#3'
// CHECK-NEXT: - '"-	4'
// CHECK-NEXT: - 'it''s'{{$}}

.amdgpu_metadata
---
amdhsa.version:	[1, 2]	
amdhsa.kernels: []
custom:
	-	'n	#1'	# a comment
	- "sum:	2"
	- 'it''s	#3'
	- "\"-	4"
	- it's	# isn't a string
...
.end_amdgpu_metadata
