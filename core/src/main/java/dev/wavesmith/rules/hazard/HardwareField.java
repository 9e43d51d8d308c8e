package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.MachineInstruction;

/** The part of a hardware register that an {@code s_getreg} or {@code s_setreg} names. */
public final class HardwareField {
  /** Where MODE holds the VGPR banks of gfx1250, with the result's first. */
  public static final BitField BANKS = new BitField(12, 8);

  private static final BitField VSKIP = new BitField(28, 1);

  private HardwareField() {}

  static int register(MachineInstruction instruction) {
    return HardwareRegister.ID.get(packed(instruction));
  }

  public static boolean isWriteOfMode(MachineInstruction instruction) {
    return Kind.SET_REGISTER.has(instruction) && register(instruction) == HardwareRegister.MODE;
  }

  static boolean coversVskip(MachineInstruction instruction) {
    return register(instruction) == HardwareRegister.MODE && coversAny(instruction, VSKIP);
  }

  public static boolean coversAny(MachineInstruction instruction, BitField bits) {
    int offset = HardwareRegister.OFFSET.get(packed(instruction));
    int last = offset + HardwareRegister.SIZE_MINUS_ONE.get(packed(instruction));
    return offset < bits.shift() + bits.width() && bits.shift() <= last;
  }

  static long packed(MachineInstruction instruction) {
    return instruction.immediateOr(OperandName.SIMM16, 0);
  }
}
