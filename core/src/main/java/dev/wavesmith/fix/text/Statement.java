package dev.wavesmith.fix.text;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One statement as its author wrote it, and the edits that follow its style. A method gives null
 * where the value to change is not written out, but comes from an expression or a macro's argument.
 */
public final class Statement {
  private record Piece(int kind, int start, int end, long value) {}

  /** The tokens of {@code name(value)}. */
  private static final int FIELD_LENGTH = 4;

  private static final String DUAL_PREFIX = "v_dual_";

  private final Source source;
  private final int start;
  private final int lineEnd;
  private final List<Piece> pieces = new ArrayList<>();

  Statement(Lexer lexer, Site site) {
    source = lexer.source();
    start = site.offset();
    for (lexer.rewind(start); !lexer.isAtEndOfStatement(); lexer.next()) {
      pieces.add(new Piece(lexer.kind, lexer.start, lexer.end, lexer.value));
    }
    lineEnd = source.lineEnd(Math.min(lexer.start, source.length()));
  }

  /** New lines that run before this one, and after any label on its line. */
  public Splice insertBefore(List<String> statements) {
    String gap = lineBreak() + indentation();
    return splice(start, start, String.join(gap, statements) + gap);
  }

  /** A new line after this one and its comment. */
  public Splice insertAfter(String statement) {
    return splice(lineEnd, lineEnd, lineBreak() + indentation() + statement);
  }

  /** Another statement in place of this one, with the same label and comment. */
  public Splice replace(String statement) {
    return splice(start, last().end, statement);
  }

  /**
   * Swaps the first two of three sources, and their entries in each list such as {@code op_sel}. A
   * macro's argument could bring a list of its own, so the lists must be written out as digits.
   */
  public @Nullable List<Splice> swapFactors() {
    int first = endOfOperand(1) + 1;
    int second = endOfOperand(first) + 1;
    int third = endOfOperand(second) + 1;
    if (third >= pieces.size() || indexOf("op_sel") < 0) {
      return null;
    }
    List<Splice> swaps = new ArrayList<>(swap(first, second - 2, second, third - 2));
    int depth = 0;
    for (int at = third; at < pieces.size(); at++) {
      if (depth == 0 && is(at, Token.COLON)) {
        if (!is(at + 2, Token.INTEGER) || !is(at + 3, Token.COMMA) || !is(at + 4, Token.INTEGER)) {
          return null;
        }
        swaps.addAll(swap(at + 2, at + 2, at + 4, at + 4));
      } else if (depth == 0 && isArgument(at)) {
        return null;
      }
      depth += is(at, Token.LEFT_BRACKET) ? 1 : is(at, Token.RIGHT_BRACKET) ? -1 : 0;
    }
    return swaps;
  }

  private boolean isArgument(int index) {
    return source.text()[pieces.get(index).start] == '\\';
  }

  /** Swaps two runs of pieces, each given by its first and its last. */
  private List<Splice> swap(int oneFirst, int oneLast, int otherFirst, int otherLast) {
    int oneStart = pieces.get(oneFirst).start;
    int oneEnd = pieces.get(oneLast).end;
    int otherStart = pieces.get(otherFirst).start;
    int otherEnd = pieces.get(otherLast).end;
    return List.of(
        splice(oneStart, oneEnd, source.text(otherStart, otherEnd)),
        splice(otherStart, otherEnd, source.text(oneStart, oneEnd)));
  }

  /** The halves of a dual instruction as instructions of their own; none if it has no such form. */
  public List<String> halves() {
    for (int at = 1; at + 2 < pieces.size(); at++) {
      if (is(at, Token.COLON) && is(at + 1, Token.COLON)) {
        String x = alone(source.text(start, pieces.get(at - 1).end));
        String y = alone(source.text(pieces.get(at + 2).start, last().end));
        return x == null || y == null ? List.of() : List.of(x, y);
      }
    }
    return List.of();
  }

  /** Each half has a namesake but the operation on two bits, which gets a third of zero. */
  private static @Nullable String alone(String half) {
    if (!half.regionMatches(true, 0, DUAL_PREFIX, 0, DUAL_PREFIX.length())) {
      return null;
    }
    return (half.substring(0, "v_".length()) + half.substring(DUAL_PREFIX.length()))
        .replaceFirst("(?i)^v_bitop2(.*?)(\\s+bitop3\\s*:.*)?$", "v_bitop3$1, 0$2");
  }

  /** Changes the last operand, if that is a number. */
  public @Nullable Splice setNumber(long value) {
    int index = pieces.size() - 1;
    return is(index, Token.INTEGER) && (index == 1 || is(index - 1, Token.COMMA))
        ? setNumber(last(), value)
        : null;
  }

  /** Changes {@code name(3)} or {@code name:3}, or adds the first to a list of its like. */
  public @Nullable Splice setField(String name, long value) {
    int at = indexOf(name);
    if (at < 0) {
      return addField(name + "(" + value + ")");
    }
    boolean endsThere = at + 3 == pieces.size() || is(at + 3, Token.IDENTIFIER);
    return is(at + 2, Token.INTEGER)
            && (is(at + 1, Token.COLON) ? endsThere : is(at + 3, Token.RIGHT_PAREN))
        ? setNumber(pieces.get(at + 2), value)
        : null;
  }

  /** Changes the word in {@code name(WORD)}. */
  public @Nullable Splice setField(String name, String word) {
    int at = indexOf(name);
    return at >= 0 && is(at + 2, Token.IDENTIFIER) && is(at + 3, Token.RIGHT_PAREN)
        ? splice(pieces.get(at + 2).start, pieces.get(at + 2).end, word)
        : null;
  }

  /** Adds to an operand, counted from 0: to the number that it ends with, or as a new term. */
  public @Nullable Splice addToOperand(int operand, long amount) {
    int first = 1;
    int end = endOfOperand(first);
    for (int skipped = 0; skipped < operand; skipped++) {
      first = end + 1;
      end = endOfOperand(first);
    }
    return addTo(first, endOfValue(first, end), amount);
  }

  public boolean hasField(String name) {
    return indexOf(name) >= 0;
  }

  /** The same for the value of {@code name:3}. */
  public @Nullable Splice addToField(String name, long amount) {
    int first = indexOf(name) + 2;
    return addTo(first, endOfValue(first, endOfOperand(first)), amount);
  }

  /** A word that follows a value with no operator between them is a modifier, such as glc. */
  private int endOfValue(int first, int end) {
    for (int at = first + 1; at < end; at++) {
      if (is(at, Token.IDENTIFIER)
          && endsValue(at - 1)
          && pieces.get(at - 1).end < pieces.get(at).start) {
        return at;
      }
    }
    return end;
  }

  private @Nullable Splice addTo(int first, int end, long amount) {
    if (first >= end) {
      return null;
    }
    if (isForcedLiteral(first, end)) {
      return addTo(first + 2, end - 1, amount);
    }
    Piece tail = pieces.get(end - 1);
    if (tail.kind == Token.INTEGER && end - 1 == first && tail.value + amount >= 0) {
      return setNumber(tail, tail.value + amount);
    }
    boolean subtracts = is(end - 2, Token.MINUS);
    long sum = subtracts ? tail.value - amount : tail.value + amount;
    boolean isTerm =
        (subtracts || is(end - 2, Token.PLUS)) && (end - 2 == first || endsValue(end - 3));
    if (tail.kind == Token.INTEGER && isTerm && sum >= 0) {
      return setNumber(tail, sum);
    }
    return splice(tail.end, tail.end, (amount < 0 ? "" : "+") + amount);
  }

  private boolean isForcedLiteral(int first, int end) {
    String word = source.text(pieces.get(first).start, pieces.get(first).end);
    return (word.equals("lit") || word.equals("lit64"))
        && is(first + 1, Token.LEFT_PAREN)
        && is(end - 1, Token.RIGHT_PAREN);
  }

  private boolean endsValue(int index) {
    return is(index, Token.IDENTIFIER) || is(index, Token.INTEGER) || is(index, Token.RIGHT_PAREN);
  }

  private int endOfOperand(int first) {
    int depth = 0;
    int at = first;
    for (; at < pieces.size() && (depth > 0 || !is(at, Token.COMMA)); at++) {
      depth += is(at, Token.LEFT_PAREN) || is(at, Token.LEFT_BRACKET) ? 1 : 0;
      depth -= is(at, Token.RIGHT_PAREN) || is(at, Token.RIGHT_BRACKET) ? 1 : 0;
    }
    return at;
  }

  /** The new field is set off as the first two are. */
  private @Nullable Splice addField(String field) {
    if (!is(1, Token.IDENTIFIER) || !is(2, Token.LEFT_PAREN) || last().kind != Token.RIGHT_PAREN) {
      return null;
    }
    String name = field.substring(0, field.indexOf('('));
    if (indexOf(name + "_sat") >= 0) {
      return null;
    }
    int joint = 1 + FIELD_LENGTH;
    String separator = is(joint, Token.AMPERSAND) ? " & " : is(joint, Token.COMMA) ? ", " : " ";
    return splice(last().end, last().end, separator + field);
  }

  private Splice setNumber(Piece number, long value) {
    String old = source.text(number.start, number.end);
    if (!old.toLowerCase(Locale.ROOT).startsWith("0x")) {
      return splice(number.start, number.end, Long.toString(value));
    }
    String oldDigits = old.substring(2);
    String digits = Long.toHexString(value);
    boolean isUpper = !oldDigits.equals(oldDigits.toLowerCase(Locale.ROOT));
    String padding = "0".repeat(Math.max(0, oldDigits.length() - digits.length()));
    return splice(
        number.start + 2,
        number.end,
        padding + (isUpper ? digits.toUpperCase(Locale.ROOT) : digits));
  }

  private int indexOf(String name) {
    for (int at = 1; at < pieces.size(); at++) {
      Piece piece = pieces.get(at);
      if (piece.kind == Token.IDENTIFIER
          && (is(at + 1, Token.LEFT_PAREN) || is(at + 1, Token.COLON))
          && source.text(piece.start, piece.end).equals(name)) {
        return at;
      }
    }
    return -1;
  }

  private boolean is(int index, int kind) {
    return index >= 0 && index < pieces.size() && pieces.get(index).kind == kind;
  }

  private Piece last() {
    return pieces.get(pieces.size() - 1);
  }

  /** Blanks that reach this statement's column. */
  private String indentation() {
    StringBuilder blanks = new StringBuilder();
    for (int at = source.lineStart(start); at < start; at++) {
      blanks.append(source.text()[at] == '\t' ? '\t' : ' ');
    }
    return blanks.toString();
  }

  /** The end of this line, or of the one before if this has none. */
  private String lineBreak() {
    byte[] text = source.text();
    int at = lineEnd < text.length ? lineEnd : source.lineStart(start) - 1;
    if (at < 0) {
      return "\n";
    }
    boolean isPair =
        text[at] == '\r'
            ? at + 1 < text.length && text[at + 1] == '\n'
            : at > 0 && text[at - 1] == '\r';
    return isPair ? "\r\n" : source.text(at, at + 1);
  }

  private Splice splice(int from, int to, String text) {
    return new Splice(source.name(), from, to, text);
  }
}
