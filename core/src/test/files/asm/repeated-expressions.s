// An expression that a macro repeats is not read again, but must mean what a fresh reading would.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx942 %s | FileCheck %s
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx942 --defsym ZERO=1 %s 2>&1 | FileCheck --check-prefix=ZERO %s

.macro emit
  .long 100 / step + ':', (step + 1) * 2
.endm

.irp value, 1, 2, 5, 10
  .set step, \value
  emit
.endr
// CHECK:      .long 158
// CHECK-NEXT: .long 4
// CHECK:      .long 108
// CHECK-NEXT: .long 6
// CHECK:      .long 78
// CHECK-NEXT: .long 12
// CHECK:      .long 68
// CHECK-NEXT: .long 22

.set step, later
emit
// CHECK:      .long (100/step)+58
// CHECK-NEXT: .long (step+1)*2

.ifdef ZERO
.irp value, 4, 3, 2, 0
  .set step, \value
  s_mov_b32 s[12 / step], 0
.endr
// ZERO: error: expected absolute expression
// ZERO-NEXT: s_mov_b32 s[12 / step], 0
.endif
