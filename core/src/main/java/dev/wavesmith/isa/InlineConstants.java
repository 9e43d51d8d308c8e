package dev.wavesmith.isa;

/** The constants that a source code stands for without a literal: -16 to 64, and nine reals. */
public final class InlineConstants {
  public static final int NONE = -1;
  public static final int ZERO = 128;
  public static final int FIRST_REAL = 240;
  public static final int INVERSE_TWO_PI = 248;

  /** The code of a source whose value follows the instruction in 32 bits. */
  public static final int LITERAL = 255;

  public static final int LITERAL64 = 254;

  private static final int MINUS_ZERO = 192;
  private static final int LAST_INTEGER = 208;

  private InlineConstants() {}

  public static boolean isInteger(long value) {
    return value >= -16 && value <= 64;
  }

  public static boolean isCode(int code) {
    return (code >= ZERO && code <= LAST_INTEGER) || (code >= FIRST_REAL && code <= INVERSE_TWO_PI);
  }

  /** The code that gives an operand of this type these bits, or {@link #NONE}. */
  public static int code(long value, ValueType type, boolean hasInverseTwoPi) {
    if (type == ValueType.LITERAL_PK_F16) {
      return NONE;
    }
    // 16-bit integers take their constants from the 32-bit ones.
    boolean half = type.isHalfFloat();
    long integer = type.bits == 64 ? value : half ? (short) value : (int) value;
    if (isInteger(integer)) {
      return (int) (integer >= 0 ? ZERO + integer : MINUS_ZERO - integer);
    }
    long bits = type.bits == 64 ? value : value & (half ? 0xffffL : 0xffffffffL);
    if (type == ValueType.SPLAT_F16) {
      bits = bits >>> 16 == (bits & 0xffff) ? bits & 0xffff : 0;
    }
    FloatFormat format = type.reals;
    if (bits == format.inverseTwoPi) {
      return hasInverseTwoPi ? INVERSE_TWO_PI : NONE;
    }
    long magnitude = bits & ~format.signBit();
    for (int exponent = -1; exponent <= 2; exponent++) {
      if (magnitude == format.powerOfTwo(exponent)) {
        return FIRST_REAL + 2 * (exponent + 1) + (bits == magnitude ? 0 : 1);
      }
    }
    return NONE;
  }

  /** The bits that an inline code gives an operand of this type. */
  public static long value(int code, ValueType type) {
    if (code < FIRST_REAL) {
      return code <= MINUS_ZERO ? code - ZERO : MINUS_ZERO - code;
    }
    FloatFormat format = type.reals;
    long bits =
        code == INVERSE_TWO_PI
            ? format.inverseTwoPi
            : format.powerOfTwo((code - FIRST_REAL) / 2 - 1)
                | (code % 2 == 0 ? 0 : format.signBit());
    return type == ValueType.SPLAT_F16 ? bits << 16 | bits : bits;
  }
}
