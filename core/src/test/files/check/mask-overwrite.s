// An overwritten mask is an error where it is read at once, and otherwise a note.
// RUN: not wavesmith check --all -mcpu=gfx1100 -mattr=+wavefrontsize64 %s 2>&1 | FileCheck %s
v_cndmask_b32 v0, v1, v2, s[4:5]
// CHECK: :[[@LINE+1]]:1: error: {{.*}}[mask-overwrite]
s_mov_b64 s[4:5], 0
s_mov_b32 s6, s4
v_cndmask_b32 v0, v1, v2, s[8:9]
// CHECK: :[[@LINE+1]]:1: note: {{.*}}[mask-overwrite]
s_mov_b64 s[8:9], 0
s_endpgm
