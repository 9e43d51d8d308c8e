package dev.wavesmith.machine.analysis;

import static dev.wavesmith.isa.opcode.Op.COPY;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_ALIGN;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASSERT_ZEXT;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FCONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_INTTOPTR;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.ir.IrType;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Answers where a value comes from, and whether it is a constant. */
public final class Values {
  /** How many instructions a query looks through. It keeps long chains cheap and ends any cycle. */
  private static final int MAX_STEPS = 256;

  private Values() {}

  /** The instruction that defines a value; while one replaces another, the newer of the two. */
  public static @Nullable MachineInstruction definition(VirtualRegister value) {
    Operand first = value.firstOperand();
    return first != null && first.isDef() ? first.instruction() : null;
  }

  /** The definition, if it has this opcode. Copies are not looked through. */
  public static @Nullable MachineInstruction directlyDefinedBy(int opcode, VirtualRegister value) {
    MachineInstruction definition = definition(value);
    return definition != null && definition.is(opcode) ? definition : null;
  }

  /** The value before any copies and assertions between generic registers. */
  public static VirtualRegister origin(VirtualRegister value) {
    VirtualRegister origin = value;
    MachineInstruction at = definition(origin);
    for (int step = 0; step < MAX_STEPS && at != null && passesOn(at); step++) {
      origin = at.reg(1);
      at = definition(origin);
    }
    return origin;
  }

  /** Whether the instruction is a copy of a generic register, or an assertion about one. */
  public static boolean passesOn(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case COPY, G_ASSERT_SEXT, G_ASSERT_ZEXT, G_ASSERT_ALIGN ->
          instruction.operand(1).type() != null;
      default -> false;
    };
  }

  /** The definition of the value's {@link #origin}, if it has this opcode. */
  public static @Nullable MachineInstruction definedBy(int opcode, VirtualRegister value) {
    return directlyDefinedBy(opcode, origin(value));
  }

  /** The value of a G_CONSTANT, with nothing looked through. */
  public static @Nullable TypedConstant directConstant(VirtualRegister value) {
    MachineInstruction definition = directlyDefinedBy(G_CONSTANT, value);
    return definition == null ? null : definition.operand(1).constant();
  }

  /** The value of a G_FCONSTANT, with nothing looked through. */
  public static @Nullable TypedConstant directFloat(VirtualRegister value) {
    MachineInstruction definition = directlyDefinedBy(G_FCONSTANT, value);
    return definition == null ? null : definition.operand(1).constant();
  }

  /** An integer constant, seen through copies, truncations, defined extensions and G_INTTOPTR. */
  public static @Nullable TypedConstant constant(VirtualRegister value) {
    return constant(value, MAX_STEPS);
  }

  private static @Nullable TypedConstant constant(VirtualRegister value, int steps) {
    MachineInstruction definition = definition(value);
    if (definition == null || steps == 0) {
      return null;
    }
    return switch (definition.opcode().id()) {
      case G_CONSTANT -> definition.operand(1).constant();
      case COPY, G_INTTOPTR, G_TRUNC, G_SEXT, G_ZEXT -> {
        VirtualRegister source = definition.operand(1).virtual();
        TypedConstant inner = source == null ? null : constant(source, steps - 1);
        LowLevelType type = value.type();
        yield inner == null || type == null
            ? inner
            : TypedConstant.of(
                IrType.integer(type.bits()),
                definition.is(G_SEXT) ? inner.signed() : inner.unsigned());
      }
      default -> null;
    };
  }

  /** The last register that a generic instruction reads, such as the whole of a split. */
  public static VirtualRegister lastSource(MachineInstruction instruction) {
    int last = instruction.operandCount() - 1;
    return instruction.reg(instruction.operand(last).isRegister() ? last : last - 1);
  }

  /** The one instruction that reads a value, apart from debug instructions; otherwise null. */
  public static @Nullable MachineInstruction onlyUser(VirtualRegister value) {
    Operand use = value.hasOneUse() ? value.firstUse() : null;
    while (use != null && use.isDebug()) {
      use = use.nextInChain();
    }
    return use == null ? null : use.instruction();
  }

  /** Whether nothing reads the instruction's results, and it does nothing else. */
  public static boolean isDead(MachineInstruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      if (operand.isDef()) {
        VirtualRegister result = operand.virtual();
        if (result == null || result.isUsed()) {
          return false;
        }
      }
    }
    return instruction.isPhi() || !hasEffect(instruction);
  }

  private static boolean hasEffect(MachineInstruction instruction) {
    if (instruction.has(Trait.LOAD)) {
      for (MemoryOperand access : instruction.memoryOperands()) {
        if (!access.isUnordered()) {
          return true;
        }
      }
      if (instruction.memoryOperands().isEmpty()) {
        return true;
      }
    }
    return instruction.has(Trait.STORE)
        || instruction.has(Trait.SIDE_EFFECTS)
        || instruction.has(Trait.CALL)
        || instruction.has(Trait.TERMINATOR)
        || instruction.isInlineAssembly()
        || (instruction.has(Trait.FP_EXCEPTION) && !instruction.has(InstructionFlag.NO_FP_EXCEPT));
  }

  /** Which result of a split a value is. Of thousands, most are numbered in a row. */
  public static int resultIndex(MachineInstruction split, VirtualRegister value) {
    int guess = value.number() - split.reg(0).number();
    return guess >= 0
            && guess < split.operandCount()
            && split.operand(guess) == value.firstOperand()
        ? guess
        : split.indexOf(value.firstOperand());
  }
}
