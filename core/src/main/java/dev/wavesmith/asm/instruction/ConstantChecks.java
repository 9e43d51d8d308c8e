package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.ConstantCodes;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.FloatFormat;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.InlineConstants;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;

/** Whether the GPU reads each constant source as the value that was written. */
final class ConstantChecks {
  private final Target target;
  private final ConstantCodes codes;

  ConstantChecks(Target target) {
    this.target = target;
    codes = new ConstantCodes(target);
  }

  void check(BoundInstruction bound) {
    if (bound.form().format == Format.SOPK && bound.form().operation().endsWith("_i32")) {
      checkSign(bound, Role.SIMM16, Short.SIZE);
    }
    for (int i = 0; i < 3; i++) {
      Role role = Role.source(i);
      Slot slot =
          bound.instruction.kind(role) >= Instruction.CONSTANT ? bound.form().slot(role) : null;
      if (slot == null) {
        continue;
      }
      if (slot.type.bits == 64) {
        checkWide(bound, slot);
      } else if (readsSingle(bound, slot)) {
        checkSingle(bound, slot);
      } else if (isFactorOfDotProduct(bound.form(), slot)) {
        checkFactor(bound, slot);
      } else if (slot.type == ValueType.BF16 || slot.type == ValueType.PK_BF16) {
        checkBrainFloat(bound, slot);
      } else if (bound.form().is(Property.NO_INLINE_CONSTANTS)
          && codes.code(bound.instruction, slot) != InlineConstants.LITERAL) {
        bound.instruction.set(role, Instruction.LITERAL, bound.instruction.get(role) & 0xffff);
      }
    }
  }

  private void checkWide(BoundInstruction bound, Slot slot) {
    Form form = bound.form();
    int code = codes.code(bound.instruction, slot);
    ParsedOperand operand = bound.written(slot.role);
    if (code == InlineConstants.LITERAL64
        && (form.is(Property.LONG) || form.format == Format.VOPD)) {
      throw bound.error(
          slot.role,
          "invalid operand for instruction",
          "only the 32-bit encodings take a 64-bit literal");
    } else if (code == InlineConstants.LITERAL64 && codes.hasLiteral(bound.instruction)) {
      throw bound.error(
          slot.role,
          "an instruction cannot have both a 32-bit and a 64-bit literal",
          "move one of the values to a register");
    } else if (code == InlineConstants.LITERAL
        && slot.type == ValueType.B64
        && operand != null
        && operand.value < 0
        && !form.extendsLiteralSign()) {
      throw bound.error(
          slot.role,
          "this operand fills its 32-bit literal with zeros, and would be 0x"
              + Integer.toHexString((int) operand.value),
          "build the value in a pair of registers");
    } else if (code == InlineConstants.LITERAL
        && slot.type == ValueType.B64
        && form.extendsLiteralSign()) {
      checkSign(bound, slot.role, Integer.SIZE);
    }
  }

  /**
   * Refuses a positive number that the GPU would make negative as it extends the field's sign.
   * Compilers print such a field's bits in hexadecimal, so that spelling stands for the bits.
   */
  private static void checkSign(BoundInstruction bound, Role role, int bits) {
    ParsedOperand operand = bound.written(role);
    if (operand == null
        || operand.value >> (bits - 1) != 1
        || operand.kind == ParsedOperand.EXPRESSION
        || operand.constantKind != Instruction.CONSTANT
        || bound.parser.lexer.text(operand.start, operand.start + 2).equalsIgnoreCase("0x")) {
      return;
    }
    long read = operand.value - (1L << bits);
    throw bound.error(
        role,
        "the GPU extends the sign of these " + bits + " bits, and reads " + read,
        "put the value in a register, or write " + read + " if that is meant");
  }

  /** A source of a mixed-precision instruction is a single, unless op_sel_hi says otherwise. */
  private static boolean readsSingle(BoundInstruction bound, Slot slot) {
    long modifiers = bound.instruction.get(Role.modifiersOfSource(slot.role.sourceIndex()));
    return bound.form().is(Property.MIX) && (modifiers & SourceModifier.OP_SEL_HI) == 0;
  }

  /** The slot has a 16-bit type whatever op_sel_hi says, so its number was made a half. */
  private void checkSingle(BoundInstruction bound, Slot slot) {
    ParsedOperand operand = bound.written(slot.role);
    if (operand == null || bound.instruction.kind(slot.role) == Instruction.SYMBOL) {
      return;
    }
    int code = codes.code(bound.instruction, slot);
    long read =
        InlineConstants.isCode(code)
            ? InlineConstants.value(code, ValueType.F32)
            : ConstantCodes.literalBits(bound.instruction, slot, code);
    long meant =
        operand.kind == ParsedOperand.REAL
            ? FloatFormat.SINGLE.round(Double.longBitsToDouble(operand.value))
            : operand.value;
    if ((int) read != (int) meant) {
      throw bound.error(
          slot.role,
          "this source is read as 32 bits, and would be 0x" + Integer.toHexString((int) read),
          "set its entry of op_sel_hi for a 16-bit value, or put a 32-bit one in a register");
    }
  }

  private boolean isFactorOfDotProduct(Form form, Slot slot) {
    return (slot.type == ValueType.PK_F16 || slot.type == ValueType.PK_BF16)
        && (form.is(Property.DOT) || form.format == Format.VOPD)
        && target.has(Feature.GFX11_INSTS);
  }

  /**
   * From RDNA3 on an inline real fills both halves of such a source, so it cannot stand for bits
   * whose high half is zero.
   */
  private void checkFactor(BoundInstruction bound, Slot slot) {
    ParsedOperand operand = bound.written(slot.role);
    int code = codes.code(bound.instruction, slot);
    if (operand != null
        && operand.kind == ParsedOperand.INTEGER
        && InlineConstants.isCode(code)
        && code >= InlineConstants.FIRST_REAL) {
      throw bound.error(
          slot.role,
          "these bits would become an inline constant, which fills both halves here",
          "write them in lit(), or write the number for both halves");
    }
  }

  private void checkBrainFloat(BoundInstruction bound, Slot slot) {
    Form form = bound.form();
    if (codes.missesBrainFloat(bound.instruction, slot)) {
      throw bound.error(
          slot.role,
          "a bf16 inline constant is made in the high half, and this operand reads the low half",
          form.is(Property.LONG) && form.has(Role.OP_SEL)
              ? "set its entry of op_sel"
              : "write it in lit(), or use the _e64 form on register halves with op_sel:[1,0]");
    }
  }
}
