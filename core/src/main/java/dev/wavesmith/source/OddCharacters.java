package dev.wavesmith.source;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Names the characters that copying or an editor leaves in a text, and that are hard to see. */
public final class OddCharacters {
  private static final int ESCAPE = 0x1b;
  private static final int BYTE_ORDER_MARK = 0xfeff;
  private static final int MINUS_SIGN = 0x2212;
  private static final int UNDECODABLE = 0xfffd;

  /** Lines beyond this length are machine-made, and not worth a search for each error. */
  private static final int MAX_LINE = 1000;

  private OddCharacters() {}

  /** The line of {@code offset}, or its start if it is very long. */
  public static String lineAt(Source source, int offset) {
    int start = source.lineStart(offset);
    return source.text(start, Math.min(source.lineEnd(offset), start + MAX_LINE));
  }

  /** The line of {@code offset}, up to its comment or first string and without outer blanks. */
  public static String codeAt(Source source, int offset) {
    String line = lineAt(source, offset);
    int from = 0;
    while (from < line.length() && (line.charAt(from) == ' ' || line.charAt(from) == '\t')) {
      from++;
    }
    int to = from;
    while (to < line.length()
        && ";\"#".indexOf(line.charAt(to)) < 0
        && !line.startsWith("//", to)
        && !line.startsWith("/*", to)) {
      to++;
    }
    while (to > from && (line.charAt(to - 1) == ' ' || line.charAt(to - 1) == '\t')) {
      to--;
    }
    return line.substring(from, to);
  }

  /** A hint that names the first odd character in the code of a line, if it has one. */
  public static @Nullable String hintAt(Source source, int offset) {
    String odd = describeFirst(codeAt(source, offset));
    return odd == null ? null : "line " + source.line(offset) + " has " + odd;
  }

  /** The hint for a line of code that was copied with the marks around it, and otherwise null. */
  public static @Nullable String forFence(String code) {
    return code.startsWith("```") ? "this is the fence of a Markdown code block; remove it" : null;
  }

  /** Says what the first odd character is and what to do about it, such as "a typographic ...". */
  public static @Nullable String describeFirst(String code) {
    for (int index = 0; index < code.length(); index++) {
      char character = code.charAt(index);
      if (character > '~' || (character < ' ' && character != '\t' && character != 0)) {
        return describe(code.codePointAt(index));
      }
    }
    return null;
  }

  /** Describes the first character that passes for a space, a dash or a quote and is none. */
  public static @Nullable String describeLookalike(String text) {
    for (int index = 0; index < text.length(); index++) {
      String description = text.charAt(index) > '~' ? lookalike(text.charAt(index)) : null;
      if (description != null) {
        return description;
      }
    }
    return null;
  }

  private static @Nullable String lookalike(int character) {
    int type = Character.getType(character);
    if (type == Character.SPACE_SEPARATOR) {
      return "a non-breaking space or its like (" + codeOf(character) + "); type a plain space";
    } else if (type == Character.DASH_PUNCTUATION || character == MINUS_SIGN) {
      return "a typographic dash (" + codeOf(character) + "); type a plain -";
    } else if (type == Character.INITIAL_QUOTE_PUNCTUATION
        || type == Character.FINAL_QUOTE_PUNCTUATION) {
      return "a typographic quote (" + codeOf(character) + "); type a plain one";
    }
    return null;
  }

  private static String codeOf(int character) {
    String digits = HexFormat.of().withUpperCase().toHexDigits(character);
    return "U+" + digits.substring(character > 0xffff ? 3 : 4);
  }

  private static String describe(int character) {
    int type = Character.getType(character);
    if (character == UNDECODABLE) {
      return "a byte that is neither ASCII nor UTF-8, such as a non-breaking space or a dash"
          + " in a Windows code page; type it again";
    } else if (character == ESCAPE) {
      return "a terminal's color code; remove it";
    } else if (character == BYTE_ORDER_MARK) {
      return "a byte order mark, as is left where two files were joined; remove it";
    } else if (type == Character.CONTROL || type == Character.FORMAT) {
      return "an invisible character (" + codeOf(character) + "); remove it";
    }
    String lookalike = lookalike(character);
    return lookalike != null
        ? lookalike
        : "the character " + codeOf(character) + ", which only comments and strings may hold";
  }
}
