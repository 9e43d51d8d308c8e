package dev.wavesmith.asm.syntax;

import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the numbers that are more than a few decimal digits: other bases, suffixes and reals. */
public final class Numbers {
  private Numbers() {}

  /** Makes the number that starts at {@code from} the lexer's current token. */
  static void scan(Lexer lexer, byte[] text, int from) {
    int prefix = text[from] == '0' ? text[from + 1] | ' ' : 0;
    if (prefix == 'x') {
      int end = skipDigits(text, from + 2, 16);
      if (text[end] == '.' || (text[end] | ' ') == 'p') {
        scanHexReal(lexer, text, end);
      } else {
        integer(lexer, text, from + 2, end, 16, "invalid hexadecimal number");
      }
    } else if (prefix == 'b' && digit(text[from + 2]) < 10) {
      integer(lexer, text, from + 2, skipDigits(text, from + 2, 2), 2, "invalid binary number");
    } else {
      int end = skipDigits(text, from, 10);
      if (text[from] == '0' && text[from + 1] != '.') {
        integer(lexer, text, from, end, 8, "invalid octal number");
      } else if (text[end] == '.' || (text[end] | ' ') == 'e') {
        scanFraction(lexer, text, text[end] == '.' ? end + 1 : end);
      } else {
        integer(lexer, text, from, end, 10, "invalid decimal number");
      }
    }
  }

  private static void integer(
      Lexer lexer, byte[] text, int from, int to, int radix, String problem) {
    if (from == to || (radix == 8 && skipDigits(text, from, radix) < to)) {
      lexer.malformed(problem, to);
      return;
    }
    long value = 0;
    boolean big = false;
    for (int at = from; at < to; at++) {
      int digit = digit(text[at]);
      big |=
          value >>> 59 != 0 && Long.compareUnsigned(value, Long.divideUnsigned(~digit, radix)) > 0;
      value = value * radix + digit;
    }
    // C's suffixes are allowed and mean nothing.
    int end = to + ((text[to] | ' ') == 'u' ? 1 : 0);
    for (int count = 0; count < 2 && (text[end] | ' ') == 'l'; count++) {
      end++;
    }
    lexer.value = value;
    lexer.token(big ? Token.BIG_INTEGER : Token.INTEGER, lexer.start, end);
  }

  /** The value of the current {@link Token#BIG_INTEGER}, or null if it is far beyond 128 bits. */
  public static @Nullable BigInteger bigValue(Lexer lexer) {
    String digits = lexer.text().toLowerCase(Locale.ROOT).replace("u", "").replace("l", "");
    int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : 0;
    if (digits.length() > 256) {
      return null;
    }
    return radix != 0
        ? new BigInteger(digits.substring(2), radix)
        : new BigInteger(digits, digits.startsWith("0") ? 8 : 10);
  }

  /** Reads the rest of a decimal real, from the digits after its point. */
  static void scanFraction(Lexer lexer, byte[] text, int from) {
    int end = skipDigits(text, from, 10);
    if (text[end] == '-' || text[end] == '+') {
      lexer.malformed("invalid sign in float literal", end);
      return;
    }
    int readable = end;
    if ((text[end] | ' ') == 'e') {
      int digits = skipSign(text, end + 1);
      end = skipDigits(text, digits, 10);
      readable = end > digits ? end : readable;
    }
    lexer.real = Double.parseDouble(lexer.text(lexer.start, readable));
    lexer.token(Token.REAL, lexer.start, end);
  }

  private static void scanHexReal(Lexer lexer, byte[] text, int from) {
    String problem = "invalid hexadecimal floating-point constant: expected ";
    int at = text[from] == '.' ? skipDigits(text, from + 1, 16) : from;
    if (from == lexer.start + 2 && at <= from + 1) {
      lexer.malformed(problem + "at least one significand digit", at);
    } else if ((text[at] | ' ') != 'p') {
      lexer.malformed(problem + "exponent part 'p'", at);
    } else {
      int digits = skipSign(text, at + 1);
      int end = skipDigits(text, digits, 10);
      if (end == digits) {
        lexer.malformed(problem + "at least one exponent digit", end);
      } else {
        lexer.real = Double.parseDouble(lexer.text(lexer.start, end));
        lexer.token(Token.REAL, lexer.start, end);
      }
    }
  }

  private static int skipSign(byte[] text, int at) {
    return text[at] == '-' || text[at] == '+' ? at + 1 : at;
  }

  private static int skipDigits(byte[] text, int from, int radix) {
    int at = from;
    while (digit(text[at]) < radix) {
      at++;
    }
    return at;
  }

  /** The value of a hexadecimal digit, or 16 for any other byte. */
  static int digit(byte c) {
    if (c >= '0' && c <= '9') {
      return c - '0';
    }
    int lower = c | ' ';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
  }
}
