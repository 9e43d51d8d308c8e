package dev.wavesmith.asm.macro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.syntax.ExpressionParser;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import java.util.Arrays;

/** Reads the arguments of macro calls, where a space separates unless an operator is next to it. */
final class ArgumentReader {
  private final Lexer lexer;
  private final ExpressionParser expressions;

  /** Whether {@code .altmacro} is on, which allows {@code %expression} and {@code <text>}. */
  boolean alternate;

  ArgumentReader(Parser parser) {
    this.lexer = parser.lexer;
    this.expressions = parser.expressions;
  }

  /** Reads a call's arguments up to the end of the statement, and fills in the defaults. */
  void readCall(Macro macro, Arguments out) {
    int count = macro.parameters.length;
    out.clear(count);
    boolean named = false;
    for (int position = 0; lexer.kind != Token.END_OF_STATEMENT; position++) {
      if (position >= count) {
        if (count == 0) {
          lexer.skipToEnd();
        }
        throw lexer.error(
            count == 0 ? "Wrong number of arguments" : "too many positional arguments");
      }
      int index = position;
      if (lexer.kind == Token.IDENTIFIER && lexer.peek() == Token.EQUAL) {
        index = readParameterName(macro);
        named = true;
      } else if (named) {
        throw lexer.error("cannot mix positional and keyword arguments");
      }
      if (readValue(macro.takesRest && position == count - 1, out)) {
        out.finish(index);
      }
      if (lexer.accept(Token.COMMA)
          && lexer.kind == Token.END_OF_STATEMENT
          && position == count - 1) {
        throw lexer.error("too many positional arguments");
      }
    }
    for (int index = 0; index < count; index++) {
      if (!out.isGiven(index)) {
        byte[] fallback = macro.defaultOf(index, lexer);
        out.append(fallback, 0, fallback.length);
        out.finish(index);
      }
    }
  }

  private int readParameterName(Macro macro) {
    int index = Arrays.asList(macro.parameters).indexOf(lexer.word);
    if (index < 0) {
      throw lexer.error(
          "parameter named '" + lexer.word + "' does not exist for macro '" + macro.name + "'");
    }
    lexer.next();
    lexer.next();
    return index;
  }

  /** Reads the values of {@code .irp} up to the end of the statement. */
  Arguments readList() {
    Arguments out = new Arguments();
    for (int index = 0; lexer.kind != Token.END_OF_STATEMENT; index++) {
      if (readValue(false, out)) {
        out.finish(index);
      }
      lexer.accept(Token.COMMA);
    }
    return out;
  }

  /** Appends one value to {@code out}, and says whether there was one. */
  private boolean readValue(boolean takesRest, Arguments out) {
    if (alternate && lexer.accept(Token.PERCENT)) {
      byte[] digits = Long.toString(expressions.parseAbsolute()).getBytes(UTF_8);
      out.append(digits, 0, digits.length);
      return true;
    }
    if (alternate && lexer.kind == Token.LESS && readBracketed(out)) {
      return true;
    }
    if (!takesRest) {
      return readTokens(out);
    }
    int start = lexer.start;
    lexer.skipToEnd();
    out.append(lexer.bytes(), start, lexer.start);
    return lexer.start > start;
  }

  /** Reads {@code <text>}, in which {@code !} escapes the next character, if it is closed. */
  private boolean readBracketed(Arguments out) {
    byte[] text = lexer.bytes();
    int close = lexer.end;
    while (text[close] != '>' && text[close] != '\n') {
      close += text[close] == '!' && text[close + 1] != '\n' ? 2 : 1;
    }
    if (text[close] != '>') {
      return false;
    }
    for (int at = lexer.end; at < close; at++) {
      at += text[at] == '!' ? 1 : 0;
      out.append(text, at, at + 1);
    }
    lexer.rewind(close + 1);
    return true;
  }

  /** Appends the tokens of one plain value; a string loses its quotes. */
  boolean readTokens(Arguments out) {
    int start = lexer.start;
    int run = start;
    int depth = 0;
    boolean joined = true;
    while (lexer.kind != Token.END_OF_STATEMENT) {
      int kind = lexer.kind;
      boolean spaced = lexer.start > lexer.previousEnd;
      if (kind == Token.END_OF_FILE || (kind == Token.EQUAL && (joined || !spaced || depth > 0))) {
        throw lexer.error("unexpected token in macro instantiation");
      }
      boolean joins = Token.joinsArgument(kind);
      if (depth == 0 && (kind == Token.COMMA || (spaced && !joined && !joins))) {
        break;
      }
      if (kind == Token.STRING || (spaced && depth == 0)) {
        // Tokens are copied in runs, which a dropped space or quote ends.
        out.append(lexer.bytes(), run, Math.max(run, depth > 0 ? lexer.start : lexer.previousEnd));
        run = lexer.start;
      }
      if (kind == Token.STRING) {
        out.append(lexer.bytes(), lexer.start + 1, lexer.end - 1);
        run = lexer.end;
      }
      depth += kind == Token.LEFT_PAREN ? 1 : kind == Token.RIGHT_PAREN && depth > 0 ? -1 : 0;
      joined = joins;
      lexer.next();
    }
    if (depth != 0) {
      throw lexer.error("unbalanced parentheses in macro argument");
    }
    out.append(lexer.bytes(), run, Math.max(run, lexer.previousEnd));
    return lexer.start > start;
  }
}
