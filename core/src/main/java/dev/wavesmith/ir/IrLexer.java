package dev.wavesmith.ir;

import dev.wavesmith.ir.IrWord.Keyword;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Splits a range of a source into the tokens of LLVM IR. */
final class IrLexer {
  /** The kinds of token. */
  enum Token {
    END,
    WORD,
    LABEL,
    LOCAL,
    GLOBAL,
    COMDAT,
    METADATA_NAME,
    METADATA_ID,
    ATTRIBUTE_GROUP,
    DEBUG_RECORD,
    STRING,
    INTEGER,
    FLOAT,
    PUNCTUATION
  }

  private static final int MAX_DIGITS = 17;

  private static final boolean[] NAME_CHARACTERS = new boolean[256];

  /** The characters that matter when brackets are skipped. */
  private static final boolean[] BRACKET_STOPS = new boolean[256];

  static {
    for (char c : "(){}[];/\"".toCharArray()) {
      BRACKET_STOPS[c] = true;
    }
    for (int c = 0; c < 0x80; c++) {
      NAME_CHARACTERS[c] = IrNames.isNameCharacter(c);
    }
  }

  final Source source;
  private final byte[] bytes;
  private final int limit;
  private final Limits limits;
  private int depth;
  Token token = Token.END;
  int start;
  int end;
  int previousEnd;
  private int textStart;
  private int textEnd;
  private boolean quoted;
  private @Nullable String text;

  /** The current token if it is a word, or else {@link IrWord#NONE}. */
  IrWord word = IrWord.NONE;

  /** The current token if it is punctuation, or else 0. */
  private int mark;

  private final IrWords words;

  IrLexer(Span range, Limits limits) {
    this(range, limits, new IrWords(IrWords.FEW));
  }

  IrLexer(Span range, Limits limits, IrWords words) {
    this.words = words;
    source = range.source();
    bytes = source.text();
    limit = range.end();
    this.limits = limits;
    seek(range.start());
  }

  /** A lexer for another part of the text, which another thread may use. */
  IrLexer fork(Span range) {
    return new IrLexer(range, limits, words);
  }

  void seek(int offset) {
    end = offset;
    next();
  }

  void next() {
    previousEnd = end;
    start = skipBlanks(end);
    text = null;
    quoted = false;
    word = IrWord.NONE;
    mark = 0;
    int c = at(start);
    switch (c) {
      case -1 -> set(Token.END, start, start);
      case '%' -> name(Token.LOCAL);
      case '@' -> name(Token.GLOBAL);
      case '$' -> name(Token.COMDAT);
      case '#' ->
          set(
              isDigit(at(start + 1)) ? Token.ATTRIBUTE_GROUP : Token.DEBUG_RECORD,
              start + 1,
              nameEnd(start + 1));
      case '!' -> metadata();
      case '"' -> {
        string(Token.STRING, start);
        takeColon();
      }
      default -> wordOrNumber(c);
    }
  }

  private int skipBlanks(int from) {
    int at = from;
    while (at < limit) {
      byte c = bytes[at];
      if (c == ';') {
        while (at < limit && bytes[at] != '\n') {
          at++;
        }
      } else if (c == '/' && at(at + 1) == '*') {
        at += 4;
        while (at < limit && !(bytes[at - 2] == '*' && bytes[at - 1] == '/')) {
          at++;
        }
      } else if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
        at++;
      } else {
        break;
      }
    }
    return Math.min(at, limit);
  }

  private void metadata() {
    int nameEnd = nameEnd(start + 1);
    if (nameEnd == start + 1) {
      punctuation();
    } else {
      set(isDigit(at(start + 1)) ? Token.METADATA_ID : Token.METADATA_NAME, start + 1, nameEnd);
    }
  }

  private void wordOrNumber(int c) {
    if (!NAME_CHARACTERS[c] && c != '+') {
      punctuation();
      return;
    }
    int stop = nameEnd(start + 1);
    Token kind = Token.WORD;
    if (isDigit(c) || ((c == '-' || c == '+') && isDigit(at(start + 1)))) {
      int digits = start + 1;
      while (isDigit(at(digits))) {
        digits++;
      }
      kind = digits == stop ? Token.INTEGER : Token.FLOAT;
      if ((at(digits) == '.' || at(stop - 1) == 'p') && at(stop) == '+') {
        stop = nameEnd(stop + 1);
      }
    }
    set(kind, start, stop);
    takeColon();
    if (token == Token.WORD) {
      word = words.find(bytes, start, stop);
      text = word.text;
    }
  }

  private void punctuation() {
    set(Token.PUNCTUATION, start, start + 1);
    mark = bytes[start];
  }

  private void takeColon() {
    if (at(end) == ':') {
      token = Token.LABEL;
      end++;
    }
  }

  private void name(Token kind) {
    if (at(start + 1) == '"') {
      string(kind, start + 1);
    } else {
      set(kind, start + 1, nameEnd(start + 1));
    }
  }

  private void string(Token kind, int quote) {
    int close = quote + 1;
    while (at(close) != '"') {
      if (close++ >= limit) {
        throw error("end of file in string constant");
      }
    }
    set(kind, quote + 1, close);
    quoted = true;
    end++;
  }

  private void set(Token kind, int from, int to) {
    token = kind;
    textStart = from;
    textEnd = to;
    end = to;
    if (kind == Token.METADATA_ID || kind == Token.ATTRIBUTE_GROUP) {
      requireNumber();
    }
  }

  private void requireNumber() {
    for (int at = textStart; at < textEnd; at++) {
      if (!isDigit(bytes[at]) || at - textStart > MAX_DIGITS) {
        throw error("expected integer");
      }
    }
  }

  private int nameEnd(int from) {
    byte[] all = bytes;
    int at = from;
    while (at < limit && NAME_CHARACTERS[all[at] & 0xff]) {
      at++;
    }
    return at;
  }

  private int at(int offset) {
    return offset < limit ? bytes[offset] & 0xff : -1;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** The token's content, without its sigil, quotes or colon. */
  String text() {
    if (text == null) {
      text =
          quoted
              ? IrNames.unescape(bytes, textStart, textEnd)
              : new String(bytes, textStart, textEnd - textStart, StandardCharsets.ISO_8859_1);
    }
    return text;
  }

  /** Whether a name is a number, as in {@code %3}. */
  boolean isNumbered() {
    return !quoted && isDigit(at(textStart));
  }

  /** The first character of the following token, or -1. */
  int peek() {
    return at(skipBlanks(end));
  }

  boolean is(char punctuation) {
    return mark == punctuation;
  }

  boolean is(String spelling) {
    return word.text.equals(spelling);
  }

  boolean is(Keyword keyword) {
    return word.keyword == keyword;
  }

  boolean accept(char punctuation) {
    boolean found = is(punctuation);
    if (found) {
      next();
    }
    return found;
  }

  boolean accept(String spelling) {
    boolean found = is(spelling);
    if (found) {
      next();
    }
    return found;
  }

  boolean accept(Keyword keyword) {
    boolean found = is(keyword);
    if (found) {
      next();
    }
    return found;
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw error("expected '" + punctuation + "' here");
    }
  }

  /** Returns the current token's content and moves on. */
  String take() {
    String taken = text();
    next();
    return taken;
  }

  String take(Token expected, String what) {
    if (token != expected) {
      throw error("expected " + what);
    }
    return take();
  }

  /** The content as a number that is not negative. */
  long number() {
    long value = 0;
    int at = textStart;
    while (at < textEnd && at - textStart < MAX_DIGITS && isDigit(bytes[at])) {
      value = 10 * value + bytes[at++] - '0';
    }
    try {
      return at == textEnd && at > textStart ? value : Long.parseUnsignedLong(text());
    } catch (NumberFormatException notANumber) {
      throw error("expected integer");
    }
  }

  /** Whether the token is a double as tables of constants have it: 0x and 16 upper-case digits. */
  boolean isHexDouble() {
    boolean matches = end - start == 18 && bytes[start] == '0' && bytes[start + 1] == 'x';
    for (int at = start + 2; matches && at < end; at++) {
      matches = isDigit(bytes[at]) || (bytes[at] >= 'A' && bytes[at] <= 'F');
    }
    return matches;
  }

  long hexDouble() {
    long bits = 0;
    for (int at = start + 2; at < end; at++) {
      bits = (bits << 4) | (bytes[at] - (bytes[at] >= 'A' ? 'A' - 10 : '0'));
    }
    return bits;
  }

  long takeNumber() {
    long number = number();
    next();
    return number;
  }

  /** Skips from an opening bracket past the one that closes it, and returns what is between. */
  Span skipBrackets() {
    if (!is('(') && !is('{') && !is('[')) {
      throw error("expected '(' here");
    }
    int open = start;
    int level = 0;
    int at = start;
    do {
      if (at >= limit) {
        throw error("this bracket is never closed");
      }
      while (at + 1 < limit && !BRACKET_STOPS[bytes[at] & 0xff]) {
        at++;
      }
      switch (bytes[at++]) {
        case '(', '{', '[' -> level++;
        case ')', '}', ']' -> level--;
        case ';', '/' -> at = Math.max(at, skipBlanks(at - 1));
        case '"' -> {
          while (at < limit && bytes[at++] != '"') {}
        }
        default -> {}
      }
    } while (level > 0);
    seek(at);
    return source.span(open + 1, at - 1);
  }

  /** The text from {@code from} to the end of the last token that was taken. */
  Span since(int from) {
    return source.span(from, previousEnd);
  }

  void enter() {
    if (++depth > limits.maxNesting()) {
      throw limits.tooDeep(source.at(start), "IR types, constants and metadata");
    }
  }

  void leave() {
    depth--;
  }

  InputError error(String message) {
    return new InputError(source.at(start), message);
  }
}
