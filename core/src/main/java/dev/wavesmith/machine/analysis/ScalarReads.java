package dev.wavesmith.machine.analysis;

import dev.wavesmith.isa.ConstantBus;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/**
 * How the sources of a vector instruction compare with the room that it has for scalar values. It
 * can be encoded only if all three answers are no.
 *
 * @param hasSeveralLiterals an instruction holds at most one
 * @param overflowsBus it reads more than the {@link ConstantBus} carries
 * @param lacksRoomForLiteral it has a literal, and on this GPU its encoding takes none
 */
public record ScalarReads(
    boolean hasSeveralLiterals, boolean overflowsBus, boolean lacksRoomForLiteral) {
  private static final List<PhysicalRegister> IMPLICIT_SCALARS =
      List.of(
          PhysicalRegister.VCC,
          PhysicalRegister.VCC_LO,
          PhysicalRegister.VCC_HI,
          PhysicalRegister.M0,
          PhysicalRegister.FLAT_SCR);

  public static ScalarReads of(MachineInstruction instruction, Target target) {
    boolean writesLane = instruction.is(Op.V_WRITELANE_B32);
    List<Operand> scalars = new ArrayList<>();
    Operand literal = instruction.operand(OperandName.IMM);
    boolean hasSeveralLiterals = false;
    Opcode opcode = instruction.opcode();
    for (int i = opcode.defCount(); i < opcode.operandCount(); i++) {
      Operand source = instruction.operand(i);
      OperandInfo info = opcode.operand(i);
      if (!isSource(info.name()) || source.kind() == Operand.Kind.FRAME_INDEX) {
        continue;
      }
      if (source.isRegister()) {
        // As in LLVM, whose tests rely on it, either source of a lane write may be the free m0.
        if (takesPlace(source, writesLane)) {
          addOnce(scalars, source);
        }
      } else if (!isInline(source, info, target)) {
        hasSeveralLiterals |= literal != null && !source.isIdenticalTo(literal);
        literal = source;
      }
    }
    int count = scalars.size() + (literal != null ? 1 : 0);
    // Every GPU allows one, so an implicit read alone is never too much.
    if (count > 0 && !writesLane && readsOtherScalar(instruction, scalars)) {
      count++;
    }
    return new ScalarReads(
        hasSeveralLiterals,
        count > ConstantBus.capacity(target, opcode.has(Trait.ONE_SCALAR)),
        literal != null && opcode.has(Trait.VOP3) && !target.has(Feature.VOP3_LITERAL));
  }

  /** Whether the operand is a constant that needs no literal in this place. */
  public static boolean isInline(Operand operand, OperandInfo info, Target target) {
    if (!operand.isImmediate()) {
      return false;
    }
    long value = operand.immediate();
    boolean hasInverse = target.has(Feature.INV_2PI_INLINE_IMM);
    ValueType type = info.valueType();
    if (type == null) {
      return info.kind() != OperandKind.REGISTER;
    } else if (operand.instruction().is(Op.AV_MOV_B64_IMM_PSEUDO)) {
      return InlineConstants.code(value >> 32, type, hasInverse) != InlineConstants.NONE
          && InlineConstants.code(value, type, hasInverse) != InlineConstants.NONE;
    } else if (type == ValueType.B16) {
      return InlineConstants.isInteger(value);
    } else if (type.bits == 16 && (value < Short.MIN_VALUE || value > 0xffff)) {
      return false;
    }
    return InlineConstants.code(value, type, hasInverse) != InlineConstants.NONE;
  }

  private static boolean isSource(OperandName name) {
    return switch (name) {
      case SRC0, SRC1, SRC2, SRC0_X, SRC1_X, SRC0_Y, SRC1_Y -> true;
      default -> false;
    };
  }

  private static boolean takesPlace(Operand source, boolean selectsLane) {
    PhysicalRegister physical = source.physical();
    if (physical != null) {
      return ConstantBus.carries(physical.packed(), selectsLane);
    }
    VirtualRegister virtual = source.virtual();
    RegisterClass registerClass = virtual == null ? null : virtual.registerClass();
    return registerClass != null && registerClass.isScalar();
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
