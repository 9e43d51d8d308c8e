package dev.wavesmith.isa;

/**
 * How an instruction reads a constant operand: which values are inline, and what a literal means.
 */
public enum ValueType {
  B16(16, FloatFormat.SINGLE),
  B32(32, FloatFormat.SINGLE),
  B64(64, FloatFormat.DOUBLE),
  F16(16, FloatFormat.HALF),
  BF16(16, FloatFormat.BRAIN),
  F32(32, FloatFormat.SINGLE),
  F64(64, FloatFormat.DOUBLE),
  PK_B16(32, FloatFormat.SINGLE),
  PK_F16(32, FloatFormat.HALF),
  PK_BF16(32, FloatFormat.BRAIN),
  PK_B32(32, FloatFormat.SINGLE),
  PK_F32(32, FloatFormat.SINGLE),
  /** Packed halves, where an inline constant fills both. */
  SPLAT_F16(32, FloatFormat.HALF),
  /** Packed halves that have no inline constants. */
  LITERAL_PK_F16(32, FloatFormat.HALF);

  /** The width of a constant. */
  public final int bits;

  /** The format that a real number is converted to, and that the inline constants have. */
  public final FloatFormat reals;

  ValueType(int bits, FloatFormat reals) {
    this.bits = bits;
    this.reals = reals;
  }

  public boolean isHalfFloat() {
    return this == F16 || this == BF16;
  }

  public boolean isPacked16() {
    return this == PK_B16
        || this == PK_F16
        || this == PK_BF16
        || this == SPLAT_F16
        || this == LITERAL_PK_F16;
  }
}
