// A new wait goes before the hint for its instruction, and still counts as that one's guard.
// RUN: wavesmith fix -mcpu=gfx1250 %s -o %t.s
// RUN: grep -v '^//' %t.s | FileCheck %s
// RUN: wavesmith check -mcpu=gfx1250 %t.s

// CHECK: s_wait_alu
// CHECK-NEXT: s_delay_alu
// CHECK-NEXT: s_getreg_b32
// CHECK-NEXT: v_nop
// CHECK-NEXT: v_nop
// CHECK-NEXT: s_delay_alu
// CHECK-NEXT: s_setreg_b32
// CHECK-NEXT: s_monitor_sleep 127
s_delay_alu instid0(VALU_DEP_1)
s_getreg_b32 s4, hwreg(HW_REG_WAVE_STATUS)
s_delay_alu instid0(SALU_CYCLE_1)
s_setreg_b32 hwreg(HW_REG_WAVE_MODE, 0, 1), s4
s_monitor_sleep 0x8000
s_endpgm
