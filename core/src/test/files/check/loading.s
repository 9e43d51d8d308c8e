// What would not load is found in the source, in its object and in its code object.
// RUN: not wavesmith check -mcpu=gfx900 %s 2>&1 | FileCheck %s
// RUN: not wavesmith check -mcpu=gfx900 %s 2>&1 | FileCheck %s --check-prefix=SOURCE
// RUN: wavesmith asm -mcpu=gfx900 -c %s -o %t.o && not wavesmith check %t.o 2>&1 | FileCheck %s
// RUN: wavesmith asm %t.o -o %t && not wavesmith check %t 2>&1 | FileCheck %s
// CHECK-DAG:  warning: the loader does not find k.kd, which is local; no metadata asks for it [descriptor-symbol]
// CHECK-DAG:  error: table has no type, so the loader takes it for a symbol of the host [untyped-symbol]
// CHECK-DAG:  warning: outside is not defined, so loading fails
// CHECK-DAG:  warning: there is no metadata, so HIP and OpenCL find no kernel [no-metadata]
// SOURCE:     loading.s:[[@LINE+5]]:3: error: table

.p2align 8
k:
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, table@gotpcrel32@lo+4
  s_endpgm
.data
.globl table
table: .quad outside
.rodata
.p2align 6
.amdhsa_kernel k
  .amdhsa_next_free_vgpr 1
  .amdhsa_next_free_sgpr 6
.end_amdhsa_kernel
