package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import java.util.Objects;

/** The pseudo instructions that are a real one under another name, with the same first operands. */
final class RealOpcodes {
  private RealOpcodes() {}

  /** The opcode whose encoding an instruction takes: its own, unless it is such a pseudo. */
  static Opcode of(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    boolean hasHighHalf = false;
    for (int i = 0; i < opcode.operandCount(); i++) {
      PhysicalRegister register = instruction.operand(i).physical();
      hasHighHalf |= register != null && Register.isHighHalf(register.packed());
    }
    return of(opcode, hasHighHalf);
  }

  static Opcode of(Opcode opcode, boolean hasHighHalf) {
    return switch (opcode.id()) {
      case Op.SI_CALL -> Opcode.of(Op.S_SWAPPC_B64);
      case Op.S_SETPC_B64_return, Op.SI_TCRETURN, Op.SI_TCRETURN_GFX, Op.SI_TCRETURN_CHAIN ->
          Opcode.of(Op.S_SETPC_B64);
      case Op.V_MOV_B32_indirect_read, Op.V_MOV_B32_indirect_write -> Opcode.of(Op.V_MOV_B32_e32);
      default -> {
        String name = opcode.name();
        if (name.endsWith("_soft")) {
          yield named(name.replace("_soft", ""));
        }
        yield name.contains("_t16") ? byHalf(opcode, hasHighHalf) : opcode;
      }
    };
  }

  /** Where the encoding cannot name half of a register, each half has an operation of its own. */
  private static Opcode byHalf(Opcode opcode, boolean isHigh) {
    boolean isMix = opcode.name().startsWith("V_FMA_MIX_");
    if (opcode.has(Trait.VALU) && !isMix) {
      return opcode;
    }
    if (isMix) {
      return named(opcode.name().replace("_t16", "").replace("MIX", isHigh ? "MIXHI" : "MIXLO"));
    }
    String operation = opcode.operation();
    boolean needsD16 = !operation.endsWith("_D16") && (isHigh || opcode.has(Trait.LOAD));
    String half = (needsD16 ? "_D16" : "") + (isHigh ? "_HI" : "");
    return named(operation + half + opcode.suffix().replace("_t16", ""));
  }

  private static Opcode named(String name) {
    return Objects.requireNonNull(Opcode.named(name), name);
  }
}
