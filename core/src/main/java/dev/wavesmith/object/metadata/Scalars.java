package dev.wavesmith.object.metadata;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a YAML scalar its type as LLVM does: by its spelling alone, quoted or not, unless a tag
 * such as {@code !str} names the type.
 */
final class Scalars {
  private Scalars() {}

  /** The value of a scalar with no tag. */
  static Node infer(String text) {
    Node value = integer(text);
    if (value == null) {
      value = bool(text);
    }
    if (value == null) {
      value = real(text);
    }
    return value == null ? Node.string(text) : value;
  }

  /** The value of a tagged scalar, or null if the text is not of that type. */
  static @Nullable Node tagged(String tag, String text) {
    return switch (tag) {
      case "tag:yaml.org,2002:str" -> infer(text);
      case "!int" -> integer(text);
      case "!nil" -> Node.nil();
      case "!bool" -> bool(text);
      case "!float" -> real(text);
      default -> Node.string(text);
    };
  }

  static @Nullable Node integer(String text) {
    boolean negative = text.startsWith("-");
    int start = negative ? 1 : 0;
    int radix = 10;
    if (text.length() > start + 1 && text.charAt(start) == '0') {
      int prefix = "xXbBo".indexOf(text.charAt(start + 1));
      radix = prefix < 0 || prefix == 4 ? 8 : prefix < 2 ? 16 : 2;
      start += prefix < 0 ? 1 : 2;
    }
    for (int index = start; index < text.length(); index++) {
      if (text.charAt(index) > 'z' || Character.digit(text.charAt(index), radix) < 0) {
        return null;
      }
    }
    if (start == text.length()) {
      return null;
    }
    try {
      String digits = text.substring(start);
      return negative
          ? Node.signed(Long.parseLong("-" + digits, radix))
          : Node.unsigned(Long.parseUnsignedLong(digits, radix));
    } catch (NumberFormatException tooLarge) {
      return null;
    }
  }

  private static @Nullable Node bool(String text) {
    // YAML's other spellings, such as True and yes, are strings to LLVM.
    return text.equals("true") || text.equals("false") ? Node.bool(text.equals("true")) : null;
  }

  /** Accepts what C's strtod consumes whole, which includes the empty string. */
  private static @Nullable Node real(String text) {
    if (text.isEmpty()) {
      return Node.real(0);
    }
    String number = text.stripLeading();
    boolean negative = number.startsWith("-");
    String magnitude = negative || number.startsWith("+") ? number.substring(1) : number;
    if (magnitude.equalsIgnoreCase("inf") || magnitude.equalsIgnoreCase("infinity")) {
      return Node.real(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    }
    if (magnitude.equalsIgnoreCase("nan")) {
      return Node.real(Double.NaN);
    }
    int first = magnitude.startsWith(".") ? 1 : 0;
    if (first >= magnitude.length() || !Character.isDigit(magnitude.charAt(first))) {
      return null;
    }
    return Reals.parse(number.toLowerCase(Locale.ROOT));
  }

  /** Holds the pattern, so that it is compiled only for a document that may have a real number. */
  private static final class Reals {
    private static final Pattern SYNTAX =
        Pattern.compile(
            "[-+]?((\\d++\\.?\\d*+|\\.\\d++)(e[-+]?\\d++)?"
                + "|0x(\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)(p[-+]?\\d++)?)");

    static @Nullable Node parse(String number) {
      if (!SYNTAX.matcher(number).matches()) {
        return null;
      }
      boolean lacksExponent = number.contains("x") && !number.contains("p");
      return Node.real(Double.parseDouble(lacksExponent ? number + "p0" : number));
    }
  }
}
