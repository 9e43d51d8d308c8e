package dev.wavesmith.asm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.source.TextBuffer;

/** Reads the escapes of string and character literals. */
public final class Strings {
  private static final String ESCAPES = "bfnrt\"\\";
  private static final String ESCAPED = "\b\f\n\r\t\"\\";

  private Strings() {}

  /** Reads a string literal and returns its bytes. */
  public static byte[] parse(Lexer lexer) {
    return parse(lexer, false);
  }

  /**
   * The same. With {@code keepsLowByte}, a hexadecimal escape that is too large is cut, as in LLVM.
   */
  public static byte[] parse(Lexer lexer, boolean keepsLowByte) {
    if (lexer.kind != Token.STRING) {
      throw lexer.error("expected string");
    }
    byte[] text = lexer.bytes();
    TextBuffer out = new TextBuffer(lexer.end - lexer.start);
    int at = lexer.start + 1;
    while (at < lexer.end - 1) {
      if (text[at] == '\\') {
        at = escape(lexer, at + 1, keepsLowByte, out);
      } else {
        out.appendByte(text[at++]);
      }
    }
    lexer.next();
    return out.toBytes();
  }

  /** Reads a string literal as UTF-8 text. */
  public static String parseText(Lexer lexer) {
    return new String(parse(lexer), UTF_8);
  }

  /** What stands between the quotes of the current string, with its escapes as written. */
  public static String contents(Lexer lexer) {
    return lexer.text(lexer.start + 1, lexer.end - 1);
  }

  private static int escape(Lexer lexer, int from, boolean keepsLowByte, TextBuffer out) {
    byte[] text = lexer.bytes();
    int at = from;
    int value = 0;
    if ((text[from] | ' ') == 'x') {
      while (Numbers.digit(text[++at]) < 16) {
        value = value * 16 + Numbers.digit(text[at]);
        if (value > 0xff && !keepsLowByte) {
          throw lexer.error(
              from - 1,
              "this escape does not fit a byte",
              "it takes all the hexadecimal digits that follow; end the string after two");
        }
      }
      if (at == from + 1) {
        throw lexer.error("invalid hexadecimal escape sequence");
      }
    } else if (Numbers.digit(text[from]) < 8) {
      while (at < from + 3 && Numbers.digit(text[at]) < 8) {
        value = value * 8 + Numbers.digit(text[at++]);
      }
      if (value > 0xff) {
        throw lexer.error("invalid octal escape sequence (out of range)");
      }
    } else {
      int index = ESCAPES.indexOf(text[at++]);
      if (index < 0) {
        throw lexer.error("invalid escape sequence (unrecognized character)");
      }
      value = ESCAPED.charAt(index);
    }
    out.appendByte(value);
    return at;
  }

  /** Makes the character literal at {@code from} the lexer's current token, an integer. */
  static void scanCharacter(Lexer lexer, byte[] text, int from) {
    boolean escaped = text[from + 1] == '\\';
    int at = from + (escaped ? 2 : 1);
    if (text[at] == '\n') {
      lexer.malformed("unterminated single quote", at);
    } else if (text[at + 1] != '\'') {
      lexer.malformed("single quote way too long", at + 1);
    } else {
      int index = escaped ? ESCAPES.indexOf(text[at]) : -1;
      lexer.value = index >= 0 ? ESCAPED.charAt(index) : text[at];
      lexer.token(Token.INTEGER, from, at + 2);
    }
  }
}
