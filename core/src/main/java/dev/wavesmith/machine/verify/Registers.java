package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Questions about a register operand that hold for physical and virtual registers alike. */
final class Registers {
  private Registers() {}

  /** The class of a virtual register, or null for any other operand. */
  static @Nullable RegisterClass classOf(Operand operand) {
    VirtualRegister virtual = operand.virtual();
    return virtual == null ? null : virtual.registerClass();
  }

  static boolean isScalar(Operand operand) {
    PhysicalRegister physical = operand.physical();
    if (physical != null) {
      return RegisterClasses.SREG_32.contains(physical)
          || (!physical.isVector() && physical.dwords() > 1);
    }
    RegisterClass registerClass = classOf(operand);
    return registerClass != null && registerClass.isScalar();
  }

  static boolean isVector(Operand operand) {
    return mayBeIn(operand, RegisterFile.VGPR) || mayBeIn(operand, RegisterFile.AGPR);
  }

  static boolean isAgpr(@Nullable Operand operand) {
    return operand != null
        && mayBeIn(operand, RegisterFile.AGPR)
        && !mayBeIn(operand, RegisterFile.VGPR);
  }

  static boolean mayBeIn(Operand operand, RegisterFile file) {
    PhysicalRegister physical = operand.physical();
    RegisterClass registerClass = classOf(operand);
    return physical != null
        ? physical.file() == file
        : registerClass != null && registerClass.hasMembersIn(file);
  }

  /** Whether the operand is sure to start at an even register. */
  static boolean isEven(Operand operand) {
    PhysicalRegister physical = operand.physical();
    RegisterClass registerClass = classOf(operand);
    if (physical != null || registerClass == null) {
      return physical == null || physical.index() % 2 == 0;
    }
    SubregisterIndex part = operand.subregister();
    return registerClass.bits() > 32
        && registerClass.isEvenAligned()
        && (part == null || part.offset() / 32 % 2 == 0);
  }
}
