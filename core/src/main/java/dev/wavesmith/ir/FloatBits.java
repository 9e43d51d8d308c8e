package dev.wavesmith.ir;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;

/** Converts between the bits of IR's floating-point types, and spells them as IR does. */
public final class FloatBits {
  private static final int DOUBLE_FRACTION = 52;
  private static final int DOUBLE_BIAS = 1023;
  private static final int DOUBLE_MAX_EXPONENT = 0x7ff;

  private FloatBits() {}

  static int fractionBits(IrType type) {
    return switch ((int) type.sizeInBits()) {
      case Short.SIZE -> type.equals(IrType.HALF) ? 10 : 7;
      case Float.SIZE -> 23;
      case Double.SIZE -> DOUBLE_FRACTION;
      default -> 112;
    };
  }

  /**
   * The double, as bits, that equals a value of a type of up to 64 bits. A NaN keeps its payload.
   */
  public static long toDouble(IrType type, long bits) {
    int width = (int) type.sizeInBits();
    if (width == 64) {
      return bits;
    }
    int fractionBits = fractionBits(type);
    int maxExponent = (1 << (width - 1 - fractionBits)) - 1;
    long sign = (bits >> (width - 1) & 1) << 63;
    int exponent = (int) (bits >> fractionBits) & maxExponent;
    long fraction = bits & ((1L << fractionBits) - 1);
    if (exponent == maxExponent) {
      return sign
          | (long) DOUBLE_MAX_EXPONENT << DOUBLE_FRACTION
          | fraction << (DOUBLE_FRACTION - fractionBits);
    }
    long significand = exponent == 0 ? fraction : fraction | 1L << fractionBits;
    int scale = Math.max(exponent, 1) - maxExponent / 2 - fractionBits;
    return sign | Double.doubleToRawLongBits(Math.scalb((double) significand, scale));
  }

  /** The nearest value of a type of up to 64 bits to a double given as bits; ties go to even. */
  public static long fromDouble(IrType type, long doubleBits) {
    int width = (int) type.sizeInBits();
    if (width == 64) {
      return doubleBits;
    }
    int fractionBits = fractionBits(type);
    int maxExponent = (1 << (width - 1 - fractionBits)) - 1;
    long sign = (doubleBits >>> 63) << (width - 1);
    long infinity = (long) maxExponent << fractionBits;
    double magnitude = Math.abs(Double.longBitsToDouble(doubleBits));
    if (Double.isNaN(magnitude)) {
      long payload =
          (doubleBits & ((1L << DOUBLE_FRACTION) - 1)) >> (DOUBLE_FRACTION - fractionBits);
      return sign | infinity | (payload == 0 ? 1L << (fractionBits - 1) : payload);
    }
    int bias = maxExponent / 2;
    int exponent =
        Math.max(
            ((int) (doubleBits >> DOUBLE_FRACTION) & DOUBLE_MAX_EXPONENT) - DOUBLE_BIAS, 1 - bias);
    if (exponent > bias) {
      return sign | infinity;
    }
    // The significand's leading one, or a carry out of it, adds itself to the exponent.
    long significand = (long) Math.rint(Math.scalb(magnitude, fractionBits - exponent));
    return sign | (((long) (exponent + bias - 1) << fractionBits) + significand);
  }

  /** The literal for these bits: short decimal where that is exact, otherwise hexadecimal. */
  public static String spell(IrType type, BigInteger bits) {
    long low = bits.longValue();
    if (type.sizeInBits() == 16) {
      return (type.equals(IrType.HALF) ? "0xH" : "0xR") + hex(low, 4);
    }
    if (type.sizeInBits() > 64) {
      return "0xL" + hex(low, 16) + hex(bits.shiftRight(64).longValue(), 16);
    }
    long doubleBits = toDouble(type, low);
    double value = Double.longBitsToDouble(doubleBits);
    if (Double.isFinite(value)) {
      String decimal = (doubleBits < 0 ? "-" : "") + sixDigits(Math.abs(value));
      if (Double.parseDouble(decimal) == value) {
        return decimal;
      }
    }
    return "0x" + hex(doubleBits, 1);
  }

  /** Six significant digits, padded to the shape {@code 1.234560e+07}. */
  private static String sixDigits(double magnitude) {
    BigDecimal rounded = new BigDecimal(magnitude).round(new MathContext(6));
    String digits = rounded.unscaledValue().toString();
    int exponent = magnitude == 0 ? 0 : digits.length() - 1 - rounded.scale();
    String exponentDigits = (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    return digits.charAt(0)
        + "."
        + digits.substring(1)
        + "0".repeat(7 - digits.length())
        + (exponent < 0 ? "e-" : "e+")
        + exponentDigits;
  }

  private static String hex(long value, int minDigits) {
    String digits = Long.toHexString(value).toUpperCase(Locale.ROOT);
    return "0".repeat(Math.max(0, minDigits - digits.length())) + digits;
  }
}
