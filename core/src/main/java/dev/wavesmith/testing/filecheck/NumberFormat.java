package dev.wavesmith.testing.filecheck;

import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a number is written in the input, as in {@code %#.8x}.
 *
 * @param conversion one of {@code u d x X}
 * @param precision the least number of digits
 * @param prefixed whether {@code 0x} comes first
 */
record NumberFormat(char conversion, int precision, boolean prefixed) {
  static final NumberFormat UNSIGNED = new NumberFormat('u', 0, false);

  private int radix() {
    return conversion == 'x' || conversion == 'X' ? 16 : 10;
  }

  /** The regular expression for any number in this format. */
  String wildcard() {
    String letters = conversion == 'x' ? "a-f" : conversion == 'X' ? "A-F" : "";
    String digit = "[0-9" + letters + "]";
    String lead = conversion == 'd' ? "-?" : prefixed ? "0x" : "";
    return precision == 0
        ? lead + digit + "+"
        : lead + "([1-9" + letters + "]" + digit + "*)?" + digit + "{" + precision + "}";
  }

  /** The text of {@code value}, or null if it is negative and this format has no sign. */
  @Nullable String write(BigInteger value) {
    if (value.signum() < 0 && conversion != 'd') {
      return null;
    }
    String digits = value.abs().toString(radix());
    return (value.signum() < 0 ? "-" : prefixed ? "0x" : "")
        + "0".repeat(Math.max(0, precision - digits.length()))
        + (conversion == 'X' ? digits.toUpperCase(Locale.ROOT) : digits);
  }

  BigInteger read(String text) {
    return new BigInteger(prefixed ? text.substring(2) : text, radix());
  }

  @Override
  public String toString() {
    return "%" + (prefixed ? "#" : "") + (precision == 0 ? "" : "." + precision) + conversion;
  }
}
