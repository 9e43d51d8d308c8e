package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the scalar registers and literals that a vector instruction reads over the constant bus.
 */
final class ConstantBus {
  private static final List<PhysicalRegister> IMPLICIT_SCALARS =
      List.of(
          PhysicalRegister.VCC,
          PhysicalRegister.VCC_LO,
          PhysicalRegister.VCC_HI,
          PhysicalRegister.M0,
          PhysicalRegister.FLAT_SCR);

  private ConstantBus() {}

  static @Nullable String fault(MachineInstruction instruction, Target target) {
    boolean writesLane = instruction.is(Op.V_WRITELANE_B32);
    List<Operand> scalars = new ArrayList<>();
    Operand literal = instruction.operand(OperandName.IMM);
    Opcode opcode = instruction.opcode();
    for (int i = opcode.defCount(); i < opcode.operandCount(); i++) {
      Operand source = instruction.operand(i);
      OperandInfo info = opcode.operand(i);
      if (!isSource(info.name()) || source.kind() == Operand.Kind.FRAME_INDEX) {
        continue;
      }
      if (source.isRegister()) {
        // The lane select may be m0 at no cost.
        if (usesBus(source) && !(writesLane && source.physical() == PhysicalRegister.M0)) {
          addOnce(scalars, source);
        }
      } else if (!AluChecks.isInline(source, info, target)) {
        if (literal != null && !source.isIdenticalTo(literal)) {
          return "VOP2/VOP3 instruction uses more than one literal";
        }
        literal = source;
      }
    }
    int count = scalars.size() + (literal != null ? 1 : 0);
    int limit = opcode.has(Trait.ONE_SCALAR) ? 1 : target.gpu().scalarSources();
    // Every GPU allows one, so an implicit read alone is never too much.
    if (count > 0
        && count + (!writesLane && readsOtherScalar(instruction, scalars) ? 1 : 0) > limit) {
      return (writesLane ? "WRITELANE" : "VOP*") + " instruction violates constant bus restriction";
    }
    return literal != null && opcode.has(Trait.VOP3) && !target.has(Feature.VOP3_LITERAL)
        ? "VOP3 instruction uses literal"
        : null;
  }

  private static boolean isSource(OperandName name) {
    return switch (name) {
      case SRC0, SRC1, SRC2, SRC0_X, SRC1_X, SRC0_Y, SRC1_Y -> true;
      default -> false;
    };
  }

  private static boolean usesBus(Operand source) {
    PhysicalRegister physical = source.physical();
    if (physical == null) {
      return Registers.isScalar(source);
    }
    return !physical.isVector()
        && !physical.overlaps(PhysicalRegister.NULL)
        && (RegisterClasses.SREG_32.contains(physical)
            || RegisterClasses.SREG_64.contains(physical));
  }

  private static void addOnce(List<Operand> scalars, Operand source) {
    for (Operand scalar : scalars) {
      if (scalar.hasSameRegister(source)) {
        return;
      }
    }
    scalars.add(source);
  }

  private static boolean readsOtherScalar(MachineInstruction instruction, List<Operand> scalars) {
    for (int i = instruction.opcode().operandCount(); i < instruction.operandCount(); i++) {
      PhysicalRegister implicit = instruction.operand(i).physical();
      if (implicit != null
          && instruction.operand(i).isUse()
          && IMPLICIT_SCALARS.contains(implicit)) {
        for (Operand scalar : scalars) {
          PhysicalRegister explicit = scalar.physical();
          if (explicit != null && explicit.overlaps(implicit)) {
            return false;
          }
        }
        return true;
      }
    }
    return false;
  }
}
