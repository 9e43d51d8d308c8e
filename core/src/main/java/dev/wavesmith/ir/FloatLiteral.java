package dev.wavesmith.ir;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a floating-point literal, as LLVM 22 spells it or as the releases after it do. */
final class FloatLiteral {
  private final IrLexer lexer;
  private final IrType type;
  private final int width;

  FloatLiteral(IrLexer lexer, IrType type) {
    this.lexer = lexer;
    this.type = type;
    width = (int) type.sizeInBits();
  }

  /** Whether a word, which does not start like a number, starts a literal. */
  static boolean isWord(String word) {
    return switch (word) {
      case "+inf", "-inf", "+qnan", "-qnan", "+nan", "-nan", "+snan", "-snan" -> true;
      default -> word.startsWith("f0x");
    };
  }

  /** The bits, or null if the type cannot hold the literal. The lexer stays on its last token. */
  @Nullable BigInteger bits() {
    if (lexer.isHexDouble() && width <= Long.SIZE) {
      return exactly(lexer.hexDouble());
    }
    try {
      return parse(lexer.text());
    } catch (NumberFormatException malformed) {
      return null;
    }
  }

  private @Nullable BigInteger parse(String literal) {
    if (literal.startsWith("f0x")) {
      return literal.length() == 3 + width / 4 ? hex(literal.substring(3)) : null;
    } else if (isWord(literal)) {
      return notFinite(literal);
    } else if (literal.startsWith("0xH") || literal.startsWith("0xR")) {
      IrType written = literal.charAt(2) == 'H' ? IrType.HALF : IrType.BFLOAT;
      return type.equals(written) && literal.length() <= 7 ? hex(literal.substring(3)) : null;
    } else if (width > Long.SIZE) {
      // The low word is written first.
      return literal.startsWith("0xL") && literal.length() == 35
          ? hex(literal.substring(19) + literal.substring(3, 19))
          : null;
    } else if (literal.startsWith("0x") && literal.indexOf('.') < 0) {
      return exactly(Long.parseUnsignedLong(literal.substring(2), 16));
    }
    return nearest(literal);
  }

  /** An infinity or a NaN. The payload in {@code +nan(0x1)} is what lies below the quiet bit. */
  private @Nullable BigInteger notFinite(String literal) {
    int fraction = FloatBits.fractionBits(type);
    String name = literal.substring(1);
    BigInteger payload = name.equals("nan") || name.equals("snan") ? payload() : BigInteger.ZERO;
    if (payload.bitLength() >= fraction || (name.equals("snan") && payload.signum() == 0)) {
      return null;
    }
    int signAndExponent = literal.startsWith("-") ? width : width - 1;
    BigInteger bits =
        BigInteger.ONE
            .shiftLeft(signAndExponent)
            .subtract(BigInteger.ONE.shiftLeft(fraction))
            .or(payload);
    return name.equals("nan") || name.equals("qnan") ? bits.setBit(fraction - 1) : bits;
  }

  private BigInteger payload() {
    lexer.next();
    lexer.expect('(');
    if (!lexer.text().startsWith("0x") || lexer.peek() != ')') {
      throw lexer.error("expected the payload of a NaN, such as (0x1)");
    }
    return hex(lexer.take().substring(2));
  }

  /** A decimal number, or a hexadecimal one with a point, is rounded to the type. */
  private @Nullable BigInteger nearest(String literal) {
    if (Character.isLetter(literal.charAt(literal.length() - 1))) {
      return null; // Java would take an f or a d for a suffix.
    }
    double value = width == Float.SIZE ? Float.parseFloat(literal) : Double.parseDouble(literal);
    long bits = Double.doubleToRawLongBits(width == Short.SIZE ? toOdd(value, literal) : value);
    long rounded = FloatBits.toDouble(type, FloatBits.fromDouble(type, bits));
    double held = Double.longBitsToDouble(rounded);
    boolean isLost = Double.isInfinite(held) || (held == 0 && Double.parseDouble(literal) != 0);
    return isLost ? null : exactly(rounded);
  }

  /** An inexact double gets an odd last bit, so that the next rounding does not see a false tie. */
  private static double toOdd(double nearest, String literal) {
    boolean isOdd = (Double.doubleToRawLongBits(nearest) & 1) != 0;
    if (isOdd || nearest == 0 || Double.isInfinite(nearest)) {
      return nearest;
    }
    int side = exactValue(literal).compareTo(new BigDecimal(nearest));
    return side == 0 ? nearest : side > 0 ? Math.nextUp(nearest) : Math.nextDown(nearest);
  }

  private static BigDecimal exactValue(String literal) {
    int power = literal.toLowerCase(Locale.ROOT).indexOf('p');
    if (power < 0) {
      return new BigDecimal(literal);
    }
    String digits = literal.substring(0, power).replaceAll("0[xX]|[.]", "");
    int point = literal.indexOf('.');
    int exponent =
        Integer.parseInt(literal.substring(power + 1)) - (point < 0 ? 0 : 4 * (power - point - 1));
    BigDecimal scale = BigDecimal.valueOf(exponent < 0 ? 0.5 : 2).pow(Math.abs(exponent));
    return new BigDecimal(new BigInteger(digits, 16)).multiply(scale);
  }

  private static BigInteger hex(String digits) {
    if (digits.startsWith("-")) {
      throw new NumberFormatException(digits);
    }
    return new BigInteger(digits, 16);
  }

  private @Nullable BigInteger exactly(long asDouble) {
    float narrow = (float) Double.longBitsToDouble(asDouble);
    if (width == Float.SIZE && !Float.isNaN(narrow)) {
      boolean isExact = Double.doubleToRawLongBits(narrow) == asDouble;
      return isExact
          ? BigInteger.valueOf(Integer.toUnsignedLong(Float.floatToRawIntBits(narrow)))
          : null;
    }
    long bits = FloatBits.fromDouble(type, asDouble);
    if (FloatBits.toDouble(type, bits) != asDouble) {
      return null;
    }
    BigInteger magnitude = BigInteger.valueOf(bits & Long.MAX_VALUE);
    return bits < 0 ? magnitude.setBit(Long.SIZE - 1) : magnitude;
  }
}
