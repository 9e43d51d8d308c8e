package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;
import dev.wavesmith.isa.operand.CachePolicy;
import org.jspecify.annotations.Nullable;

/** Lines written operands up with the slots of a form. */
final class OperandMatcher {
  static final int MATCHES = -1;
  private static final int MOST_SLOTS = 32;

  /** After a match: the operand in each slot, or null where it was left out. */
  final @Nullable ParsedOperand[] inSlot = new ParsedOperand[MOST_SLOTS];

  /** After a mismatch: the slot that did not take the operand, if the form had one left. */
  @Nullable Slot refusing;

  private final Target target;
  private final Constants constants;
  private final int vcc;

  OperandMatcher(Target target, Constants constants) {
    this.target = target;
    this.constants = constants;
    vcc = target.waveSize() == 32 ? Register.VCC_LO : Register.VCC;
  }

  /**
   * Matches the operands from {@code first} up to {@code end}.
   *
   * @return {@link #MATCHES}, or the index of the first operand that does not fit; {@code end} if
   *     one is missing
   */
  int match(Form form, ParsedOperand[] operands, int first, int end) {
    return match(form, operands, first, end, null);
  }

  /** Like {@link #match}, for a form of any GPU that is tried only to choose an error. */
  int matchForeign(Form form, ParsedOperand[] operands, int from, int to) {
    return match(form, operands, from, to, new ForeignForms(target, constants));
  }

  private int match(
      Form form, ParsedOperand[] operands, int first, int end, @Nullable ForeignForms foreign) {
    int failed = match(form, operands, first, end, foreign, false);
    if (failed != MATCHES && form.is(Property.VCC_OPTIONAL)) {
      Slot withVcc = refusing;
      int without = match(form, operands, first, end, foreign, true);
      if (without == MATCHES || without > failed) {
        return without;
      }
      refusing = withVcc;
    }
    return failed;
  }

  private int match(
      Form form,
      ParsedOperand[] operands,
      int first,
      int end,
      @Nullable ForeignForms foreign,
      boolean omitVcc) {
    int next = first;
    for (int i = 0, count = form.slotCount(); i < count; i++) {
      Slot slot = form.slot(i);
      boolean omitted = omitVcc && slot.syntax == Syntax.VCC;
      if (next < end
          && !omitted
          && ((operands[next].plainShape & slot.plainShapes) != 0
              || takes(form, slot, operands[next], foreign))
          && (foreign == null || foreign.suitsOwnSdwa(form, slot, operands[next]))) {
        inSlot[i] = operands[next++];
      } else if (slot.optional || omitted) {
        inSlot[i] = null;
      } else {
        refusing = slot;
        return next;
      }
    }
    refusing = null;
    return next == end ? MATCHES : next;
  }

  private boolean takes(
      Form form, Slot slot, ParsedOperand operand, @Nullable ForeignForms foreign) {
    Syntax syntax = slot.syntax;
    if (operand.kind == ParsedOperand.NAMED) {
      return takesNamed(slot, operand);
    } else if (syntax == Syntax.OPERAND || syntax == Syntax.EXPORT_SOURCE) {
      return takesSource(slot, operand)
          || (foreign != null && foreign.passesAsSource(form, slot, operand));
    } else if (syntax == Syntax.VCC) {
      int register = operand.register();
      return operand.modifiers == 0
          && (foreign == null ? takesVcc(register) : ForeignForms.takesVcc(form, register));
    }
    return operand.kind != ParsedOperand.REGISTER && takesNumber(slot, operand);
  }

  private boolean takesVcc(int register) {
    return register == vcc
        || (register == Register.VCC && target.has(Feature.ASSEMBLER_PERMISSIVE_WAVESIZE));
  }

  private static boolean takesNamed(Slot slot, ParsedOperand operand) {
    Syntax syntax = slot.syntax;
    if (slot.role == Role.CPOL
        && slot.allows(
            (operand.value & CachePolicy.ATOMIC_RETURN) != 0
                ? Allowance.NOT_RETURNING
                : Allowance.RETURNING)) {
      return false;
    }
    return operand.syntax == syntax
        && ((syntax != Syntax.BITOP3 && syntax != Syntax.BLGP)
            || (operand.value & ~syntax.max) == 0)
        && (syntax != Syntax.DEPCTR || Constants.fits(operand.value, 16));
  }

  private boolean takesSource(Slot slot, ParsedOperand operand) {
    boolean modifiersFit =
        operand.modifiers == 0
            || slot.allows(
                operand.modifiers == SourceModifier.SEXT ? Allowance.SEXT : Allowance.NEG_ABS);
    if (operand.kind == ParsedOperand.REGISTER) {
      return modifiersFit
          && slot.takes((int) operand.value, target)
          && (!slot.allows(Allowance.WIDE_DPP) || target.has(Feature.DPP_64BIT));
    } else if (operand.kind == ParsedOperand.EXPRESSION) {
      return takesSymbol(slot);
    }
    return (slot.allows(Allowance.LITERAL) && constants.isLiteral(operand, slot.type))
        || (slot.allows(Allowance.INLINE)
            && operand.constantKind == Instruction.CONSTANT
            && modifiersFit
            && constants.matchesAsInline(operand, slot));
  }

  private boolean takesSymbol(Slot slot) {
    boolean takesWide = target.has(Feature.LITERALS_64_BIT) && !slot.allows(Allowance.VGPR);
    return slot.allows(Allowance.LITERAL)
        && !slot.allows(Allowance.NO_SYMBOL)
        && (slot.type == ValueType.B32
            || slot.type == ValueType.F32
            || (slot.type == ValueType.B64 && takesWide));
  }

  private boolean takesNumber(Slot slot, ParsedOperand operand) {
    boolean integer = operand.kind == ParsedOperand.INTEGER;
    return switch (slot.syntax) {
      case LITERAL ->
          operand.isNumber()
              && (slot.type == ValueType.B32 || constants.isLiteral(operand, slot.type));
      case IMM16 -> operand.isNumber();
      case HEX16, VERSION, WAIT_EVENT -> integer && Constants.fits(operand.value, 16);
      case UNSIGNED16 -> integer && operand.value >>> 16 == 0;
      case BARRIER_ID ->
          operand.isNumber()
              && operand.constantKind == Instruction.CONSTANT
              && constants.isInline(operand, ValueType.B32);
      case BRANCH -> operand.constantKind == Instruction.CONSTANT;
      case SMRD_OFFSET -> operand.isNumber() && operand.value >>> 8 == 0;
      case SMRD_LITERAL -> operand.isNumber() && operand.value >>> 32 == 0;
      case SMEM_OFFSET, SMEM_NUMBER -> operand.isNumber();
      default -> false;
    };
  }
}
