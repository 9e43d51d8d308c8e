// RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 %s | FileCheck %s

.macro show a, b=5, rest:vararg
  .ascii "\a\()|\b|\rest|\@"
.endm

// A space separates arguments, unless an operator or a parenthesis joins them.
show 1 2
// CHECK: "1|2||0"
show 1 + 2 3, 4, 5
// CHECK-NEXT: "1+2|3|4, 5|1"
show (1 , 2) -3
// CHECK-NEXT: "(1 , 2)-3|5||2"
show b=7, a="x y"
// CHECK-NEXT: "x y|7||3"

.macro .define n
  .macro add\n x
    .long \x + \n
    .if \x
      .exitm
    .endif
    .long 99
  .endm
.endm
.define 10
add10 1
add10 0
.purgem add10
.define 10
// CHECK: .long 11
// CHECK-NEXT: .long 10
// CHECK-NEXT: .long 99

.irp reg, v1, s2
  .irpc digit, 34
    v_mov_b32 v\digit, \reg
  .endr
.endr
// CHECK: v3, v1
// CHECK-NEXT: v4, v1
// CHECK-NEXT: v3, s2
// CHECK-NEXT: v4, s2

.rept 2
  .byte \+
.endr
.rept 0
  .byte 77
.endr
// CHECK: .byte 0
// CHECK-NEXT: .byte 1
// CHECK-NOT: 77

.altmacro
.macro join p q
  .ascii "p&q"
.endm
join %1+2, <a b!>>
// CHECK: "3a b>"
