package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.ValueType;
import org.jspecify.annotations.Nullable;

/** Gives each role of a matched form the value of its operand. */
final class OperandBinder {
  private final Constants constants;

  OperandBinder(Constants constants) {
    this.constants = constants;
  }

  void bind(Form form, @Nullable ParsedOperand[] inSlot, BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    for (int i = 0, count = form.slotCount(); i < count; i++) {
      Slot slot = form.slot(i);
      ParsedOperand operand = inSlot[i];
      bound.setWritten(slot.role, operand);
      if (operand == null) {
        instruction.set(slot.role, slot.syntax.otherwise);
      } else if (operand.kind == ParsedOperand.REGISTER) {
        instruction.setRegister(slot.role, (int) operand.value);
      } else if (operand.kind == ParsedOperand.EXPRESSION) {
        instruction.set(slot.role, Instruction.SYMBOL, 0);
      } else if (operand.kind != ParsedOperand.NAMED && slot.holdsConstant()) {
        bindConstant(slot, operand, bound);
      } else {
        instruction.set(slot.role, operand.value);
        if (slot.syntax == Syntax.IMM16 && !Constants.fits(operand.value, 16)) {
          if (!bound.parser.strictness.copiesFaults()) {
            throw bound.error(slot.role, "expected a 16-bit integer", null);
          }
        } else if (slot.syntax == Syntax.HEX16 && (operand.value & ~WaitChecks.ALWAYS_FITS) != 0) {
          WaitChecks.check(operand, bound);
        }
      }
      if (operand != null
          && operand.modifiers != 0
          && (slot.allows(Allowance.NEG_ABS) || slot.allows(Allowance.SEXT))) {
        instruction.set(Role.modifiersOfSource(slot.role.sourceIndex()), operand.modifiers);
      }
    }
    if (form.is(Property.DPP8) && instruction.get(Role.FI) != 0) {
      instruction.set(Role.FI, 1);
    }
    if (form.is(Property.LONG)) {
      bindLists(form, bound);
    }
  }

  private void bindConstant(Slot slot, ParsedOperand operand, BoundInstruction bound) {
    long bits = constants.bits(operand, slot, bound.form());
    if (slot.syntax == Syntax.LITERAL
        && slot.type == ValueType.B32
        && operand.kind == ParsedOperand.REAL
        && bound.parser.strictness.copiesFaults()) {
      // LLVM takes the low half of the number as a double.
      bits = (int) operand.value;
    }
    bound.instruction.set(slot.role, operand.constantKind, bits);
    if (slot.type.bits == 64 || slot.syntax == Syntax.LITERAL) {
      reportLostBits(slot, operand, bits, bound);
    } else if (slot.type == ValueType.B16
        && operand.kind == ParsedOperand.REAL
        && !constants.isInline(operand, slot.type)) {
      bound.parser.reportPitfall(
          operand.start,
          "a 16-bit integer operand gets only the low half of this number's 32 bits",
          "write the bits as an integer");
    }
    if (operand.modifiers == SourceModifier.SEXT && !slot.allows(Allowance.SEXT)) {
      bound.parser.reportPitfall(
          operand.start, "this encoding has no sext", "use an inline constant or a register");
    }
  }

  private static void reportLostBits(
      Slot slot, ParsedOperand operand, long bits, BoundInstruction bound) {
    if (slot.type == ValueType.F64
        && operand.kind == ParsedOperand.REAL
        && (int) operand.value != (int) bits) {
      reportInexactDouble(operand, bits, bound);
    } else if (operand.kind == ParsedOperand.INTEGER
        && (slot.syntax == Syntax.LITERAL
            ? slot.type.bits < 64
            : operand.constantKind == Instruction.LITERAL)
        && !Constants.fits(operand.value, 32)) {
      bound.parser.reportPitfall(
          operand.start,
          "the value does not fit a 32-bit literal",
          slot.syntax == Syntax.LITERAL ? null : "leave lit() out, or use lit64()");
    }
  }

  private static void reportInexactDouble(
      ParsedOperand operand, long bits, BoundInstruction bound) {
    if (bound.parser.strictness.copiesFaults()) {
      bound.parser.warn(
          bound.start(),
          "Can't encode literal as exact 64-bit floating-point operand. Low 32-bits will be set to zero");
    } else {
      bound.parser.reportPitfall(
          operand.start,
          "a 32-bit literal is only the high half of a double, so this would be "
              + Double.longBitsToDouble(bits),
          "put the value in registers, or write 0x"
              + Long.toHexString(bits >>> 32)
              + " for the high half alone");
    }
  }

  /** Spreads op_sel and its kin, which list a bit for each source, over the sources' modifiers. */
  private static void bindLists(Form form, BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    if (form.has(Role.OP_SEL_HI)
        && bound.written(Role.OP_SEL_HI) == null
        && form.is(Property.PACKED)) {
      instruction.set(Role.OP_SEL_HI, 0b111);
    }
    SourceModifier.spreadLists(instruction);
    if (form.is(Property.TRUE16) && !form.is(Property.UNLISTED_HALVES)) {
      for (int i = 0; i < form.slotCount(); i++) {
        Role role = form.slot(i).role;
        if (Register.isHighHalf(instruction.register(role))) {
          SourceModifier.selectHighHalf(instruction, role);
          if (role == Role.VDST && form.is(Property.ACCUMULATES)) {
            SourceModifier.selectHighHalf(instruction, Role.SRC2);
          }
        }
      }
    }
  }
}
