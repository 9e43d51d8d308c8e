// RUN: llvm-mc -triple=amdgcn --defsym=N=2 %s | FileCheck %s --implicit-check-not=.byte

.if N == 1
  .byte 1
  .if this is not parsed
  .else
    .byte 1
  .endif
.elseif N == 2
  .long 2
.elseif N > 0
  .byte 1
.else
  .byte 1
.endif
// CHECK: .long 2

.ifdef later
  .byte 1
.endif
later:
.ifndef later
  .byte 1
.endif

.ifc a b , a b
  .ifnes "a", "b"
    .ifb
      .iflt -N
        .long 3
      .endif
    .endif
  .endif
.endif
// CHECK: .long 3

.end
.byte 1
