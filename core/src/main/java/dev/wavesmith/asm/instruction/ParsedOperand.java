package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.mc.Expr;
import org.jspecify.annotations.Nullable;

/** An operand as it was written, before a form gives it a role. Reused for every instruction. */
final class ParsedOperand {
  static final int REGISTER = 0;
  static final int INTEGER = 1;

  /** A real number; the value holds the bits of a double. */
  static final int REAL = 2;

  /** An expression whose value is not known yet. */
  static final int EXPRESSION = 3;

  /** An operand with a {@link Syntax} of its own. */
  static final int NAMED = 4;

  int kind;
  int start;
  long value;

  /** The {@code SourceModifier} bits written around it. */
  int modifiers;

  /** Its {@link Slot#plainShape}, if it is a register with no modifier. */
  int plainShape;

  /** {@code Instruction.CONSTANT}, or the kind of literal that {@code lit()} asks for. */
  byte constantKind;

  Syntax syntax = Syntax.OPERAND;
  @Nullable Expr expression;

  void set(int kind, long value, int start) {
    this.kind = kind;
    this.value = value;
    this.start = start;
    modifiers = 0;
    plainShape = kind == REGISTER ? Slot.plainShape((int) value) : 0;
    constantKind = Instruction.CONSTANT;
  }

  void setNamed(Syntax syntax, long value, int start) {
    set(NAMED, value, start);
    this.syntax = syntax;
  }

  void setExpression(Expr expression, int start) {
    set(EXPRESSION, 0, start);
    this.expression = expression;
  }

  int register() {
    return kind == REGISTER ? (int) value : Register.NONE;
  }

  boolean isNumber() {
    return kind == INTEGER || kind == REAL;
  }
}
