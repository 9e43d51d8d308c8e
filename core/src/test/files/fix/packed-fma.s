// The factors of a packed FMA change places, each with its entries in the lists.
// RUN: wavesmith fix -mcpu=gfx950 %s -o %t.s 2>&1 | FileCheck %s -check-prefix=LEFT
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s

// CHECK: v_pk_fma_f32 v[8:9], v[4:5], v[2:3], v[8:9] op_sel:[1,0,0]
  v_pk_fma_f32 v[8:9], v[2:3], v[4:5], v[8:9] op_sel:[0,1,0]

// CHECK: v_pk_fma_f32 v[10:11], s[2:3], v[A:A+1], 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0] neg_lo:[0,1,1] neg_hi:[1,0,0] clamp
.set A, 2
  v_pk_fma_f32 v[10:11], v[A:A+1], s[2:3], 1.0 op_sel:[0,1,0] op_sel_hi:[0,1,0] neg_lo:[1,0,1] neg_hi:[0,1,0] clamp

// CHECK: v_pk_fma_f32 v[\d:\d+1], \b, \a, v[\d:\d+1] op_sel:[1,0,0]
.macro accumulate d, a, b
  v_pk_fma_f32 v[\d:\d+1], \a, \b, v[\d:\d+1] op_sel:[0,1,0]
.endm
  accumulate 12, v[2:3], v[4:5]
  accumulate 14, v[2:3], v[6:7]

// An argument might bring a list that would have to be swapped too.
// CHECK: v_pk_fma_f32 v[16:17], v[2:3], v[4:5], v[16:17] op_sel:[0,1,0] \more
// LEFT: :[[@LINE+2]]:{{.*}}[packed-fma-op-sel]
.macro negated more
  v_pk_fma_f32 v[16:17], v[2:3], v[4:5], v[16:17] op_sel:[0,1,0] \more
.endm
  negated "neg_lo:[1,0,0]"
  s_endpgm
