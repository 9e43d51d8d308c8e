package dev.wavesmith.ir;

/**
 * How IR and MIR write names and strings. A name holds one char for each byte, so that any bytes
 * survive a round trip.
 */
public final class IrNames {
  private static final String HEX = "0123456789ABCDEF";

  private IrNames() {}

  /** Whether the character may stand in a name without quotes. */
  public static boolean isNameCharacter(int c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '.'
        || c == '-'
        || c == '$';
  }

  /** The name as it follows {@code @} or {@code %}: in quotes only where it needs them. */
  public static String quote(String name) {
    boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    for (int i = 0; plain && i < name.length(); i++) {
      plain = isNameCharacter(name.charAt(i)) && name.charAt(i) != '$';
    }
    return plain ? name : '"' + escape(name) + '"';
  }

  /** The text as it stands between quotes. */
  public static String escape(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\') {
        out.append("\\\\");
      } else if (c >= ' ' && c < 0x7f && c != '"') {
        out.append(c);
      } else {
        out.append('\\').append(HEX.charAt(c >> 4 & 15)).append(HEX.charAt(c & 15));
      }
    }
    return out.toString();
  }

  /** The text that the bytes between two quotes stand for. */
  public static String unescape(byte[] bytes, int start, int end) {
    StringBuilder out = new StringBuilder(end - start);
    for (int i = start; i < end; i++) {
      int c = bytes[i] & 0xff;
      if (c == '\\' && i + 1 < end && bytes[i + 1] == '\\') {
        i++;
      } else if (c == '\\'
          && i + 2 < end
          && hexDigit(bytes[i + 1]) >= 0
          && hexDigit(bytes[i + 2]) >= 0) {
        c = hexDigit(bytes[i + 1]) * 16 + hexDigit(bytes[i + 2]);
        i += 2;
      }
      out.append((char) c);
    }
    return out.toString();
  }

  private static int hexDigit(byte c) {
    return Character.digit(c, 16);
  }
}
