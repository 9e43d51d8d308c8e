package dev.wavesmith.machine.text;

import dev.wavesmith.ir.IrNames;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.nio.charset.StandardCharsets;

/** Splits a function's body, or a string of its YAML, into tokens. Line ends are tokens too. */
final class MirLexer {
  // Punctuation stands for itself; these are the other tokens.
  static final int END = -1;
  static final int NEWLINE = '\n';
  static final int WORD = 256;
  static final int INTEGER = 257;
  static final int HEX = 258;
  static final int STRING = 259;
  static final int COLON_COLON = 260;
  static final int PHYSICAL_REGISTER = 261;
  static final int VIRTUAL_REGISTER = 262;
  static final int NAMED_VIRTUAL_REGISTER = 263;
  static final int BLOCK_LABEL = 264;
  static final int BLOCK = 265;
  static final int STACK_OBJECT = 266;
  static final int FIXED_STACK_OBJECT = 267;
  static final int CONSTANT_POOL_ITEM = 268;
  static final int JUMP_TABLE = 269;
  static final int SUBREGISTER_INDEX = 270;
  static final int IR_VALUE = 271;
  static final int IR_BLOCK = 272;
  static final int GLOBAL = 273;
  static final int EXTERNAL_SYMBOL = 274;
  static final int SYMBOL = 275;
  static final int QUOTED_IR = 276;

  /** A word after an exclamation mark, such as {@code !tbaa} or {@code !DIExpression}. */
  static final int METADATA_WORD = 277;

  private static final byte IDENTIFIER = 1;
  private static final byte REGISTER_NAME = 2;
  private static final byte[] CLASSES = new byte[256];

  static {
    for (int c = 0; c < 128; c++) {
      CLASSES[c] =
          !IrNames.isNameCharacter(c) ? 0 : c == '.' ? IDENTIFIER : IDENTIFIER | REGISTER_NAME;
    }
  }

  private final WordTable words = new WordTable();
  private final Word noWord = new Word(new byte[0], 0);
  private Source source;
  private byte[] bytes;
  private int limit;

  int token;
  int start;
  int end;
  int previousEnd;

  /** The token's name, without its sigil or quotes; empty if it has none. */
  Word word = noWord;

  /** The token's number, or -1 for a reference by name. */
  long number;

  /** Whether the number does not fit in 64 bits. */
  boolean overflows;

  MirLexer(Source source) {
    this.source = source;
    bytes = source.text();
  }

  /** Starts on other text. */
  void open(Span text) {
    source = text.source();
    bytes = source.text();
    limit = text.end();
    seek(text.start());
  }

  void seek(int offset) {
    end = offset;
    next();
  }

  void next() {
    previousEnd = end;
    int at = end;
    int c = at(at);
    while (c == ' ' || c == '\t' || c == '\r') {
      c = at(++at);
    }
    if (c == ';' || c == '/') {
      at = skipComments(at);
      c = at(at);
    }
    start = at;
    end = at + 1;
    word = noWord;
    switch (c) {
      case ',', '=', '(', ')', '\n', '.', '{', '}', '>', '+' -> token = c;
      case '$' -> name(PHYSICAL_REGISTER, at + 1, REGISTER_NAME);
      case '%' -> percent();
      case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-' -> numeral(c);
      case ':' -> {
        token = at(end) == ':' ? COLON_COLON : c;
        end += token == c ? 0 : 1;
      }
      default -> {
        if (c == 'b' && at(at + 1) == 'b' && at(at + 2) == '.') {
          block(BLOCK_LABEL, at + 3);
        } else if (c > 0 && CLASSES[c] != 0) {
          name(WORD, at, IDENTIFIER);
        } else {
          rareToken(c);
        }
      }
    }
  }

  /** The first character of the next token. */
  int peek() {
    return at(skipComments(end));
  }

  private int skipComments(int from) {
    int at = from;
    while (true) {
      if (at(at) == ';') {
        while (at < limit && bytes[at] != '\n') {
          at++;
        }
      } else if (startsWith(at, "/*")) {
        for (at += 2; at < limit && !startsWith(at, "*/"); at++) {}
        at = Math.min(at + 2, limit);
      } else if (at(at) == ' ' || at(at) == '\t' || at(at) == '\r') {
        at++;
      } else {
        return at;
      }
    }
  }

  private void rareToken(int c) {
    switch (c) {
      case END -> {
        token = END;
        end = start;
      }
      case '@' -> nameOrNumber(GLOBAL, start + 1);
      case '&' -> nameOrString(EXTERNAL_SYMBOL, start + 1);
      case '"' -> nameOrString(STRING, start);
      case '`' -> {
        token = QUOTED_IR;
        end = closing('`', start + 1) + 1;
      }
      case '!' -> {
        token = c;
        if (!isDigit(at(end)) && at(end) > 0 && CLASSES[at(end)] != 0) {
          name(METADATA_WORD, end, IDENTIFIER);
        }
      }
      case '<' -> {
        token = c;
        if (startsWith(start, "<mcsymbol ")) {
          nameOrString(SYMBOL, start + "<mcsymbol ".length());
          if (at(end++) != '>') {
            throw errorAt(end - 1, "expected the '<mcsymbol ...' to be closed by a '>'");
          }
        }
      }
      default ->
          throw error(
              "unexpected character '"
                  + (c < 0x7f ? Character.toString(c) : "\\x" + Integer.toHexString(c))
                  + "'");
    }
  }

  private void percent() {
    int at = start + 1;
    if (isDigit(at(at))) {
      token = VIRTUAL_REGISTER;
      digits(at);
      return;
    }
    name(NAMED_VIRTUAL_REGISTER, at, REGISTER_NAME);
    if (at(end) != '.') {
      return;
    }
    int rest = end + 1;
    switch (word.text) {
      case "bb" -> block(BLOCK, rest);
      case "stack" -> indexed(STACK_OBJECT, rest);
      case "fixed-stack" -> indexed(FIXED_STACK_OBJECT, rest);
      case "const" -> indexed(CONSTANT_POOL_ITEM, rest);
      case "jump-table" -> indexed(JUMP_TABLE, rest);
      case "subreg" -> nameOrString(SUBREGISTER_INDEX, rest);
      case "ir" -> nameOrNumber(IR_VALUE, rest);
      case "ir-block" -> nameOrNumber(IR_BLOCK, rest);
      default -> {}
    }
  }

  private void block(int kind, int from) {
    if (!isDigit(at(from))) {
      throw errorAt(from, "expected a number after '%bb.'");
    }
    indexed(kind, from);
  }

  /** A number that a dot and a name may follow. */
  private void indexed(int kind, int from) {
    if (isDigit(at(from))) {
      token = kind;
      word = noWord;
      digits(from);
      if (at(end) == '.') {
        nameOrString(kind, end + 1);
      }
    }
  }

  private void nameOrNumber(int kind, int from) {
    if (isDigit(at(from))) {
      token = kind;
      word = noWord;
      digits(from);
    } else {
      number = -1;
      nameOrString(kind, from);
    }
  }

  private void nameOrString(int kind, int from) {
    if (at(from) != '"') {
      name(kind, from, IDENTIFIER);
      return;
    }
    int close = closing('"', from + 1);
    token = kind;
    word =
        new Word(IrNames.unescape(bytes, from + 1, close).getBytes(StandardCharsets.ISO_8859_1), 0);
    end = close + 1;
  }

  private int closing(char quote, int from) {
    int at = from;
    while (at(at) != quote) {
      if (at(at) == END || at(at) == '\n') {
        throw errorAt(at, "end of machine instruction reached before the closing '" + quote + "'");
      }
      at++;
    }
    return at;
  }

  private void name(int kind, int from, byte allowed) {
    int hash = 0;
    int at = from;
    while (at < limit && (CLASSES[bytes[at] & 0xff] & allowed) != 0) {
      hash = hash * 31 + bytes[at++];
    }
    token = kind;
    word = words.find(bytes, from, at, hash);
    end = at;
  }

  private void numeral(int first) {
    if (first == '-' && !isDigit(at(end))) {
      token = first;
    } else if (first == '0' && (at(end) | 0x20) == 'x') {
      token = HEX;
      number = 0;
      overflows = false;
      for (end++; Character.digit(at(end), 16) >= 0; end++) {
        overflows |= number >>> 60 != 0;
        number = number << 4 | Character.digit(at(end), 16);
      }
    } else {
      token = INTEGER;
      digits(first == '-' ? end : start);
      if (first == '-') {
        overflows |= number < 0 && number != Long.MIN_VALUE;
        number = -number;
      }
    }
  }

  private void digits(int from) {
    long value = 0;
    int at = from;
    overflows = false;
    for (int c = at(at); isDigit(c); c = at(++at)) {
      long next = value * 10 + (c - '0');
      if (at - from >= 19) {
        overflows |= Long.compareUnsigned(value, Long.divideUnsigned(-1L - (c - '0'), 10)) > 0;
      }
      value = next;
    }
    number = value;
    end = at;
  }

  private int at(int offset) {
    return offset < limit ? bytes[offset] & 0xff : END;
  }

  private boolean startsWith(int offset, String prefix) {
    for (int i = 0; i < prefix.length(); i++) {
      if (at(offset + i) != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Moves to the next block label that starts a line at or after {@code from}, or to the end. */
  void seekBlockLabel(int from) {
    int at = from;
    while (at < limit) {
      while (at(at) == ' ' || at(at) == '\t') {
        at++;
      }
      if (at(at) == 'b' && startsWith(at, "bb.")) {
        break;
      }
      at = Math.min(source.lineEnd(at) + 1, limit);
    }
    seek(at);
  }

  boolean atLineEnd() {
    return token == NEWLINE || token == END;
  }

  boolean isNegative() {
    return bytes[start] == '-';
  }

  boolean isWord(String text) {
    return token == WORD && word.text.equals(text);
  }

  boolean accept(int kind) {
    boolean found = token == kind;
    if (found) {
      next();
    }
    return found;
  }

  boolean acceptWord(String text) {
    return isWord(text) && accept(WORD);
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw error("expected '" + punctuation + "'");
    }
  }

  void expect(int kind, String message) {
    if (!accept(kind)) {
      throw error(message);
    }
  }

  /** Returns the name of a token that must be of this kind, and moves on. */
  String takeName(int kind, String message) {
    String name = word.text;
    expect(kind, message);
    return name;
  }

  /** Returns a decimal or hexadecimal number that is not negative, and moves on. */
  long takeUnsigned(String message) {
    if ((token != INTEGER && token != HEX) || isNegative()) {
      throw error(message);
    } else if (overflows) {
      throw error("expected 64-bit integer (too large)");
    }
    long value = number;
    next();
    return value;
  }

  /** The number of the current token, which must fit in 32 bits. */
  long smallNumber() {
    if (overflows || number >>> 32 != 0) {
      throw error("expected 32-bit integer (too large)");
    }
    return number;
  }

  /** Reads {@code + N} or {@code - N} if it is there. */
  long offset() {
    if (token != '+' && token != '-') {
      return 0;
    }
    int sign = token;
    next();
    if (token != INTEGER) {
      throw error("expected an integer literal after '" + (char) sign + "'");
    } else if (overflows) {
      throw error("expected 64-bit integer (too large)");
    }
    long value = sign == '-' ? -number : number;
    next();
    return value;
  }

  /** The current token as it is written. */
  String text() {
    return source.text(start, end);
  }

  Span span(int from, int to) {
    return source.span(from, to);
  }

  /** All from the current token on. */
  Span rest() {
    return source.span(start, limit);
  }

  InputError error(String message) {
    return errorAt(start, message);
  }

  InputError errorAt(int offset, String message) {
    return new InputError(source.at(offset), message);
  }
}
