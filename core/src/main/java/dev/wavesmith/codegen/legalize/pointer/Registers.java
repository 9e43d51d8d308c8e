package dev.wavesmith.codegen.legalize.pointer;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.Objects;

/** Builds the few instructions that the legalizer selects itself, on scalar registers. */
public final class Registers {
  private Registers() {}

  static PhysicalRegister named(String name) {
    return Objects.requireNonNull(PhysicalRegister.named(name));
  }

  public static VirtualRegister constrain(VirtualRegister value, RegisterClass registerClass) {
    value.setRegisterClass(registerClass);
    return value;
  }

  /** Puts a value of 32 or 64 bits in SGPRs. */
  static VirtualRegister inScalars(VirtualRegister value) {
    return constrain(
        value,
        value.genericType().bits() == 32 ? RegisterClasses.SREG_32 : RegisterClasses.SREG_64);
  }

  /** A selected instruction whose result, a new register, is in SGPRs. */
  public static VirtualRegister scalar(Builder b, int opcode, LowLevelType type, Operand source) {
    VirtualRegister result = inScalars(b.newRegister(type));
    b.selected(opcode, def(result), source);
    return result;
  }

  /** Reads a special register with a copy or a move. */
  static VirtualRegister read(Builder b, int opcode, LowLevelType type, String name) {
    return scalar(b, opcode, type, Operand.register(named(name), 0));
  }

  public static Operand def(VirtualRegister value) {
    return Operand.register(value, Operand.DEF);
  }

  static Operand def(PhysicalRegister register) {
    return Operand.register(register, Operand.DEF);
  }
}
