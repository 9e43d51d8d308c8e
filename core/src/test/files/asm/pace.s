; A count that sets only the pace cannot make a result wrong, and shipped kernels have these.
; RUN: llvm-mc -triple=amdgcn -mcpu=gfx908 -show-encoding %s 2> %t | FileCheck %s
; RUN: FileCheck %s --input-file=%t --check-prefixes=WARN,OLD --implicit-check-not=warning:
; RUN: wavesmith asm -c -mcpu=gfx1200 %s -o %t.o 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=warning:
; RUN: llvm-mc --dialect=llvm22 -triple=amdgcn -mcpu=gfx908 -show-encoding %s 2>&1 | FileCheck %s --implicit-check-not=warning:

s_nop 256
; CHECK: [0x00,0x01,0x80,0xbf]
; WARN: pace.s:[[@LINE-2]]:7: warning: the GPU ignores the high bits of this count, and reads 0
s_sleep 127
s_sleep 130
s_sleep 130
; CHECK: [0x82,0x00,0x8e,0xbf]
; WARN-COUNT-2: warning: the GPU ignores the high bits of this duration, and reads 2
s_setprio 3
s_setprio 5
; WARN: warning: the GPU ignores the high bits of this priority, and reads 1

; From gfx12 on, the highest bit asks to sleep until something wakes the wave.
s_sleep 0x8000
; OLD: warning: the GPU ignores the high bits of this duration, and reads 0
