package dev.wavesmith.isa.opcode;

/** What may stand in an operand. */
public enum OperandKind {
  /** Anything: the opcode's own rules decide. */
  ANY,
  REGISTER,
  IMMEDIATE,
  /** A branch target. */
  BLOCK,
  /** A virtual register with a low-level type. */
  GENERIC,
  /** An immediate of a generic opcode. */
  UNTYPED_IMMEDIATE,
  /** The neg, abs, sext and op_sel bits of the source that follows. */
  MODIFIERS,
  /** A register, an inline constant or a literal. */
  SOURCE,
  /** A register or an inline constant. */
  INLINE_SOURCE,
  /** A constant that always takes the literal's place. */
  LITERAL;

  /** Whether both registers and constants may stand here. */
  public boolean isSource() {
    return this == SOURCE || this == INLINE_SOURCE;
  }
}
