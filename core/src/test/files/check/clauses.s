// What may stand in a clause, on each GPU. Every clause is followed by all that it takes in.
// RUN: not wavesmith check --all -mcpu=gfx1030 %s 2>&1 | grep 'clause.*\]$' > %t
// RUN: FileCheck --check-prefixes=ALL,GFX10 --implicit-check-not=clause] %s < %t
// RUN: not wavesmith check --all -mcpu=gfx1100 %s 2>&1 | grep 'clause.*\]$' > %t
// RUN: FileCheck --check-prefixes=ALL,TYPED,GFX11 --implicit-check-not=clause] %s < %t
// RUN: not wavesmith check --all -mcpu=gfx1201 %s 2>&1 | grep 'clause.*\]$' > %t
// RUN: FileCheck --check-prefixes=ALL,TYPED,GFX12 --implicit-check-not=clause] %s < %t
// RUN: not wavesmith check --all -mcpu=gfx1250 %s 2>&1 | grep 'clause.*\]$' > %t
// RUN: FileCheck --check-prefixes=ALL,GFX12 --implicit-check-not=clause] %s < %t

s_clause 2
global_load_dword v1, v0, s[0:1]
s_nop 0
global_load_dword v2, v0, s[0:1]

// ALL: :[[@LINE+1]]:1: error: {{.*}}[mixed-clause]
s_clause 1
global_load_dword v3, v0, s[0:1]
s_mov_b32 s4, 0

// ALL: :[[@LINE+1]]:1: error: {{.*}}[mixed-clause]
s_clause 1
s_nop 0
global_load_dword v4, v0, s[0:1]

// GFX10: :[[@LINE+2]]:1: warning: {{.*}}[loads-and-atomics-in-clause]
// TYPED: :[[@LINE+1]]:1: error: {{.*}}[loads-and-stores-in-clause]
s_clause 1
global_load_dword v5, v0, s[0:1]
global_store_dword v0, v0, s[0:1]

// GFX12: :[[@LINE+1]]:1: error: {{.*}}[mixed-clause]
s_clause 2
global_load_dword v6, v0, s[0:1]
s_sleep 1
global_load_dword v7, v0, s[0:1]

// GFX11: :[[@LINE+1]]:1: error: {{.*}}[mixed-clause]
s_clause 2
global_load_dword v8, v0, s[0:1]
.if .amdgcn.gfx_generation_number >= 12
s_wait_loadcnt 0
.else
s_waitcnt vmcnt(0)
.endif
global_load_dword v9, v0, s[0:1]
s_endpgm
