// Linking refuses metadata notes that the runtime cannot join.
// RUN: wavesmith asm -mcpu=gfx900 -c %s --defsym=CASE=0 -o %t.0.o
// RUN: wavesmith asm -mcpu=gfx900 -c %s --defsym=CASE=1 -o %t.1.o
// RUN: wavesmith asm -mcpu=gfx900 -c %s --defsym=CASE=2 -o %t.2.o
// RUN: wavesmith asm -mcpu=gfx900 -c %s --defsym=CASE=3 -o %t.3.o
// RUN: wavesmith asm -mcpu=gfx900 -c %s --defsym=CASE=4 -o %t.4.o
// RUN: wavesmith asm %t.0.o %t.1.o %t.0.o -o %t
// RUN: not wavesmith asm %t.0.o %t.2.o -o %t.none 2>&1 | FileCheck %s --check-prefix=VERSION
// VERSION: error: the metadata has version 1.2 in {{.*}}0.o but 1.1 in {{.*}}2.o, whose kernels the runtime would drop
// RUN: not wavesmith asm %t.1.o %t.0.o %t.3.o -o %t.none 2>&1 | FileCheck %s --check-prefix=PRINTF
// PRINTF: error: the metadata has amdhsa.printf in {{.*}}1.o and in {{.*}}3.o
// RUN: not wavesmith asm %t.0.o %t.4.o -o %t.none 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: the metadata gives the name a to a.kd in {{.*}}0.o and to b.kd in {{.*}}4.o

.macro note minor, name, symbol, extra
.amdgpu_metadata
amdhsa.version: [1, \minor]
\extra
amdhsa.kernels:
  - {.name: \name, .symbol: \symbol, .kernarg_segment_size: 0, .kernarg_segment_align: 4, .group_segment_fixed_size: 0,
     .private_segment_fixed_size: 0, .wavefront_size: 64, .sgpr_count: 8, .vgpr_count: 1, .max_flat_workgroup_size: 64}
.end_amdgpu_metadata
.endm

.if CASE == 0
  note 2, a, a.kd
.elseif CASE == 1
  note 2, b, b.kd, "amdhsa.printf: [x]"
.elseif CASE == 2
  note 1, c, c.kd
.elseif CASE == 3
  note 2, d, d.kd, "amdhsa.printf: [z]"
.else
  note 2, a, b.kd
.endif
