package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.symbolic.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;

/** The part of a hardware register that an {@code s_getreg} or {@code s_setreg} names. */
public final class HardwareField {
  private static final int VSKIP_BIT = 28;

  private HardwareField() {}

  static int register(MachineInstruction instruction) {
    return HardwareRegister.ID.get(packed(instruction));
  }

  public static boolean isWriteOfMode(MachineInstruction instruction) {
    return Kind.SET_REGISTER.has(instruction) && register(instruction) == HardwareRegister.MODE;
  }

  static boolean coversVskip(MachineInstruction instruction) {
    int offset = HardwareRegister.OFFSET.get(packed(instruction));
    int last = offset + HardwareRegister.SIZE_MINUS_ONE.get(packed(instruction));
    return register(instruction) == HardwareRegister.MODE
        && offset <= VSKIP_BIT
        && VSKIP_BIT <= last;
  }

  static long packed(MachineInstruction instruction) {
    return instruction.immediateOr(OperandName.SIMM16, 0);
  }
}
