// RUN: not llvm-mc -triple=amdgcn -filetype=null %s 2>&1 | FileCheck %s --implicit-check-not=error:

.macro needs a:req
  .byte \a
.endm
needs
// CHECK: :[[@LINE-1]]:6: error: missing value for required parameter 'a' in macro 'needs'
needs 1, 2
// CHECK: :[[@LINE-1]]:10: error: too many positional arguments
needs 256
// CHECK: <instantiation>:1:7: error: out of range literal value
// CHECK: :[[@LINE-2]]:1: note: while in macro instantiation
twice:
twice:
// CHECK: :[[@LINE-1]]:1: error: symbol 'twice' is already defined
twice = 1
// CHECK: :[[@LINE-1]]:9: error: redefinition of 'twice'
.long 0x
// CHECK: :[[@LINE-1]]:7: error: invalid hexadecimal number
.balign 3
// CHECK: :[[@LINE-1]]:9: error: alignment must be a power of 2
.section .text,"aw"
// CHECK: :[[@LINE-1]]:1: error: changed section flags for .text, expected: 0x6
.nothing
// CHECK: :[[@LINE-1]]:1: error: unknown directive
.if 1
// CHECK: error: unmatched .ifs or .elses
