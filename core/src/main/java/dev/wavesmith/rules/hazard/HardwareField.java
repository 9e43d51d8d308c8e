package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.symbolic.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;

/** The part of a hardware register that an {@code s_getreg} or {@code s_setreg} names. */
final class HardwareField {
  static final int MODE = 1;
  static final int STATUS = 2;
  static final int TRAP_STATUS = 3;
  static final int PRIVILEGED_STATE = 4;
  static final int PRIVILEGED_EXCEPTIONS = 17;
  static final int USER_EXCEPTIONS = 18;
  static final int SCRATCH_BASE_LOW = 20;
  static final int SCRATCH_BASE_HIGH = 21;

  private static final int VSKIP_BIT = 28;

  private HardwareField() {}

  static int register(MachineInstruction instruction) {
    return HardwareRegister.ID.get(packed(instruction));
  }

  static boolean coversVskip(MachineInstruction instruction) {
    int offset = HardwareRegister.OFFSET.get(packed(instruction));
    int last = offset + HardwareRegister.SIZE_MINUS_ONE.get(packed(instruction));
    return register(instruction) == MODE && offset <= VSKIP_BIT && VSKIP_BIT <= last;
  }

  static long packed(MachineInstruction instruction) {
    return Operands.immediate(instruction, OperandName.SIMM16, 0);
  }
}
