// On gfx10.1 no branch by 0x3f words is left, and no other cure makes one.
// RUN: wavesmith check --all -mcpu=gfx1010 %s > %t.found 2>&1 || true
// RUN: FileCheck --check-prefix=FOUND %s < %t.found
// RUN: wavesmith fix -mcpu=gfx1010 %s -o %t.s
// RUN: grep -v '^//' %t.s | FileCheck --match-full-lines %s
// RUN: wavesmith check --all -mcpu=gfx1010 %t.s 2>&1 | FileCheck --check-prefix=CLEAN --allow-empty %s

// FOUND: warning: {{.*}}[branch-by-0x3f]
// FOUND: error: {{.*}}[branch-by-0x3f]
// CLEAN-NOT: {{: (error|warning): }}

// CHECK: s_cbranch_scc0 first
// CHECK-NEXT: s_nop 0
// CHECK-NEXT: .rept 63
// CHECK-NEXT: s_nop 1
// CHECK-NEXT: .endr
// CHECK-NEXT: first:
// CHECK-NEXT: s_cbranch_scc1 64
// CHECK-NEXT: s_nop 0
// CHECK-NEXT: .rept 63
// CHECK-NEXT: s_nop 1
// CHECK-NEXT: .endr
// CHECK-NEXT: s_cbranch_vccz 64
// CHECK-NEXT: s_nop 0
// CHECK-NEXT: ds_read_b32 v1, v0
// CHECK-NEXT: s_waitcnt lgkmcnt(0)
// CHECK-NEXT: v_mov_b32 v2, v1
// CHECK-NEXT: .rept 59
// CHECK-NEXT: s_nop 1
// CHECK-NEXT: .endr
// CHECK-NEXT: s_cbranch_vccnz last
// CHECK-NEXT: s_nop 0
s_cbranch_scc0 first
.rept 63
s_nop 1
.endr
first:
s_cbranch_scc1 63
.rept 63
s_nop 1
.endr
s_cbranch_vccz 62
ds_read_b32 v1, v0
v_mov_b32 v2, v1
.rept 59
s_nop 1
.endr
s_cbranch_vccnz last
ds_read_b32 v1, v0
v_mov_b32 v2, v1
.rept 59
s_nop 1
.endr
last:
s_endpgm
