// A number that a float cannot hold is an error. Only the llvm22 dialect gives LLVM's bytes.
// RUN: not wavesmith asm -mcpu=gfx942 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not llvm-mc -mcpu=gfx942 %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: llvm-mc --dialect=llvm22 -mcpu=gfx942 %s | FileCheck %s --check-prefix=BYTES

.float inf, 3.4e38, 0.0e7, 1e-45, 0x0p3
.double 1e50, 1e-50
.float 1e50
// CHECK: :[[@LINE-1]]:8: error: 1e50 is too large for 32 bits
.double -1e309
// CHECK: :[[@LINE-1]]:10: error: 1e309 is too large for 64 bits
.float 1e-50
// CHECK: :[[@LINE-1]]:8: error: 1e-50 is too small for 32 bits, and becomes 0
// BYTES: .long 2139095040
