// RUN: not wavesmith check --all -mcpu=gfx1250 %s 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
.type readers,@function
readers:
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
  // The store is still in flight, but it has read v1. Only the prefetch can go wrong.
  global_store_b32 v1, v2, s[0:1]
  s_wait_alu depctr_vm_vsrc(0)
  global_prefetch_b8 v1, s[0:1]
  s_wait_xcnt 0
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}[prefetch-address]
  v_mov_b32 v1, 0
  // Here the store may not have read v3.
  global_store_b32 v3, v2, s[0:1]
  global_prefetch_b8 v3, s[0:1]
  s_wait_xcnt 0
  // CHECK: :[[@LINE+1]]:3: error: {{.*}}[overwrite-source]
  v_mov_b32 v3, 0
  s_endpgm

// LLVM 22 starts a function like this.
.type callee,@function
callee:
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2
  s_wait_loadcnt_dscnt 0
  s_wait_kmcnt 0
  // CHECK: :[[@LINE+1]]:3: warning: {{.*}}[callee-entry]
  s_mov_b32 s0, 0
  s_set_pc_i64 s[30:31]
