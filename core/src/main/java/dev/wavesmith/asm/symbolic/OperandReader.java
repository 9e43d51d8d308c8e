package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.NameTable;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tokens of one assembly as the symbolic operands read them, with errors that give hints. */
public final class OperandReader {
  /** What a {@code tryParse} returns when its operand is not there. */
  public static final long ABSENT = Long.MIN_VALUE;

  /** What {@link #lookUp} returns for a token that is none of the names. */
  static final int UNKNOWN = -1;

  /** What {@link #lookUp} returns for a name that only other GPUs have. */
  static final int UNSUPPORTED = -2;

  private static final int LONGEST_LIST_IN_HINT = 12;

  private final Parser parser;
  private final Lexer lexer;

  public OperandReader(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
  }

  Target target() {
    return parser.target;
  }

  boolean has(Dialect.Switch wanted) {
    return parser.dialect.has(wanted);
  }

  int position() {
    return lexer.start;
  }

  void advance() {
    lexer.next();
  }

  boolean atEnd() {
    return lexer.isAtEndOfStatement();
  }

  boolean atName() {
    return lexer.kind == Token.IDENTIFIER;
  }

  boolean atCall() {
    return atName() && nextIs(Token.LEFT_PAREN);
  }

  boolean at(String name) {
    return lexer.is(name);
  }

  /** Whether the token is the two parts joined. */
  boolean at(String head, String tail) {
    String name = atName() ? lexer.word.text() : "";
    return name.length() == head.length() + tail.length()
        && name.startsWith(head)
        && name.endsWith(tail);
  }

  boolean nextIs(int kind) {
    return lexer.peek() == kind;
  }

  boolean skip(int kind) {
    return lexer.accept(kind);
  }

  boolean skip(String name) {
    return lexer.accept(name);
  }

  /** Passes a name and the token after it, if both are there. */
  boolean skipPrefix(String name, int kind) {
    return at(name) && nextIs(kind) && skip(name) && skip(kind);
  }

  void expect(int kind, String message) {
    lexer.expect(kind, message);
  }

  void expectName(String message) {
    lexer.expect(Token.IDENTIFIER, message);
  }

  /** Reads a string, and returns what is between its quotes as it was written. */
  String expectString(String message) {
    int start = position();
    lexer.expect(Token.STRING, message);
    return lexer.text(start + 1, lexer.previousEnd - 1);
  }

  /** The run of letters, digits, dots and underscores at a position, even if it is two tokens. */
  String nameAt(int start) {
    byte[] text = lexer.bytes();
    int end = start;
    while (end < text.length
        && (Character.isJavaIdentifierStart(text[end])
            || text[end] == '.'
            || Character.isDigit(text[end]))) {
      end++;
    }
    return lexer.text(start, end);
  }

  /** The value of the name here, {@link #UNSUPPORTED} or {@link #UNKNOWN}. Reads nothing. */
  int lookUp(NameTable names) {
    int result = UNKNOWN;
    for (int i = 0; i < names.size(); i++) {
      NameTable.Entry entry = names.entry(i);
      if (at(entry.name())) {
        if (entry.availability().includes(target())) {
          return entry.value();
        }
        result = UNSUPPORTED;
      }
    }
    return result;
  }

  int expectOneOf(NameTable names, String message) {
    int value = lookUp(names);
    if (value < 0) {
      throw unknownName(position(), message, names);
    }
    advance();
    return value;
  }

  long absolute() {
    int start = position();
    Expr expr = parser.expressions.parse();
    if (expr != null) {
      throw error(start, "expected absolute expression", parser.expressions.whyNotAbsolute(expr));
    }
    return parser.expressions.constant();
  }

  /** Reads a number where something else could have stood, such as one of the given names. */
  long absoluteOr(String alternative, @Nullable NameTable names) {
    int start = position();
    Expr expr = parser.expressions.parse();
    if (expr != null) {
      String message = "expected " + alternative + " or an absolute expression";
      throw names != null
          ? unknownName(start, message, names)
          : error(start, message, parser.expressions.whyNotAbsolute(expr));
    }
    return parser.expressions.constant();
  }

  long unsigned16Or(String alternative) {
    int start = position();
    long value = absoluteOr(alternative, null);
    if (value >>> 16 != 0) {
      throw error(start, "invalid immediate: only 16-bit values are legal");
    }
    return value;
  }

  int inRange(int min, int max, String message) {
    int start = position();
    long value = absolute();
    if (value < min || value > max) {
      throw error(start, message, "use " + min + " to " + max);
    }
    return (int) value;
  }

  InputError error(int position, String message) {
    return lexer.error(position, message);
  }

  InputError error(int position, String message, @Nullable String hint) {
    return lexer.error(position, message, hint);
  }

  InputError unknownName(int position, String message, NameTable names) {
    return unknownName(position, message, names.namesOn(target()));
  }

  /** An error whose hint lists the names that would do, or if they are many, the nearest. */
  InputError unknownName(int position, String message, List<String> names) {
    if (names.size() <= LONGEST_LIST_IN_HINT) {
      return error(position, message, oneOf(names));
    }
    String nearest = Spelling.nearest(nameAt(position), names);
    return error(position, message, nearest == null ? null : "did you mean " + nearest + "?");
  }

  static String oneOf(List<String> names) {
    int last = names.size() - 1;
    String others = last == 0 ? "" : String.join(", ", names.subList(0, last)) + " or ";
    return "use " + others + names.get(last);
  }

  /** Refuses what LLVM lets through, unless its faults are to be copied. */
  void suspect(int position, String message, String hint) {
    parser.reportPitfall(position, message, hint);
  }

  void warn(int position, String message, String hint) {
    parser.diagnostics.add(Diagnostic.warning(lexer.at(position), message).withHint(hint));
  }
}
