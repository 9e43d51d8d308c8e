// A count must fit its counter, which is narrower than the instruction's immediate.
// RUN: not wavesmith asm -mcpu=gfx1200 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not llvm-mc -triple=amdgcn -mcpu=gfx1200 -filetype=null %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: llvm-mc --dialect=llvm22 -triple=amdgcn -mcpu=gfx1200 -show-encoding %s | FileCheck %s --check-prefix=BYTES
// RUN: echo 's_waitcnt_vscnt null, 64' | not wavesmith asm -mcpu=gfx1030 - -o %t.o 2>&1 | FileCheck %s --check-prefix=OLD

s_wait_loadcnt 63
s_wait_kmcnt 31
s_wait_loadcnt_dscnt 0x3f3f
s_clause 100

s_wait_loadcnt 100
// CHECK: :[[@LINE-1]]:16: error: the count does not fit the 6-bit counter
// CHECK: hint: loadcnt takes 0 to 63
// BYTES: encoding: [0x64,0x00,0xc0,0xbf]
s_wait_kmcnt 32
// CHECK: :[[@LINE-1]]:14: error: the count does not fit the 5-bit counter
s_wait_expcnt -1
// CHECK: :[[@LINE-1]]:15: error: the count does not fit the 3-bit counter
s_wait_storecnt_dscnt 0x40
// CHECK: :[[@LINE-1]]:23: error: the value has bits outside its two counters
// CHECK: hint: it must lie within the mask 0x3f3f

// OLD: hint: vscnt takes 0 to 63
