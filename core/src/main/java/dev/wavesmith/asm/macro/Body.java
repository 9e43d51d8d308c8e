package dev.wavesmith.asm.macro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.Arrays;

/**
 * The text of a macro or of a repeat block, with the holes where arguments go. The holes are found
 * once, so that an expansion is a few array copies.
 */
final class Body {
  // What fills a hole, if not the argument with that index.
  private static final int NOTHING = -1;
  private static final int CALL_NUMBER = -2;
  private static final int OWN_COUNT = -3;

  private record Hole(int start, int end, int filling) {}

  /** Which spellings make a hole. */
  enum Mode {
    /** {@code \name}, {@code \@}, {@code \+} and {@code \()}. */
    PLAIN,
    /** As {@link #PLAIN}, but {@code \@} is left for a macro inside. */
    WITHOUT_CALL_NUMBER,
    /** As {@link #PLAIN}, and also a bare {@code name}; an {@code &} after either is dropped. */
    BARE_NAMES
  }

  final Source source;
  final int lines;
  final Mode mode;
  private final byte[] text;
  private final int start;
  private final int end;
  private final Word[] parameters;
  private Hole[] holes = new Hole[4];
  private int holeCount;
  private boolean hasBareName;

  Body(Source source, byte[] text, int start, int end, int lines, Word[] parameters, Mode mode) {
    this.source = source;
    this.text = text;
    this.start = start;
    this.end = end;
    this.lines = lines;
    this.parameters = parameters;
    this.mode = mode;
    int at = start;
    while (at < end) {
      if (text[at] == '\\') {
        at = escape(at);
      } else if (mode == Mode.BARE_NAMES && isInName(text[at])) {
        at = name(at, at);
      } else {
        at++;
      }
    }
  }

  Body in(Mode wanted) {
    return wanted == mode ? this : new Body(source, text, start, end, lines, parameters, wanted);
  }

  boolean hasHoles() {
    return holeCount > 0;
  }

  private int escape(int at) {
    int next = text[at + 1];
    if (next == '@' && mode != Mode.WITHOUT_CALL_NUMBER) {
      return hole(at, at + 2, CALL_NUMBER);
    } else if (next == '+') {
      return hole(at, at + 2, OWN_COUNT);
    } else if (next == '(' && text[at + 2] == ')') {
      return hole(at, at + 3, NOTHING);
    }
    return name(at, at + 1);
  }

  /** Makes a hole from {@code holeStart} if the name at {@code from} is a parameter's. */
  private int name(int holeStart, int from) {
    int to = from;
    while (isInName(text[to])) {
      to++;
    }
    for (int index = 0; index < parameters.length; index++) {
      byte[] name = parameters[index].bytes();
      if (Arrays.equals(name, 0, name.length, text, from, to)) {
        hasBareName |= holeStart == from;
        return hole(holeStart, mode == Mode.BARE_NAMES && text[to] == '&' ? to + 1 : to, index);
      }
    }
    return to;
  }

  private static boolean isInName(int c) {
    return ((c | ' ') >= 'a' && (c | ' ') <= 'z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '$'
        || c == '.';
  }

  private int hole(int from, int to, int filling) {
    if (holeCount == holes.length) {
      holes = Arrays.copyOf(holes, 2 * holeCount);
    }
    holes[holeCount++] = new Hole(from, to, filling);
    return to;
  }

  /**
   * Fills the holes.
   *
   * @param first the index in {@code arguments} of the first parameter's value
   * @param callNumber how many macro calls came before, for {@code \@}
   * @param count how often this body was expanded before, for {@code \+}
   */
  Expansion expand(
      Arguments arguments, int first, long callNumber, long count, Span call, Limits limits) {
    int[] lengths = new int[holeCount];
    long size = (long) end - start;
    for (int index = 0; index < lengths.length; index++) {
      Hole hole = holes[index];
      lengths[index] =
          hole.filling >= 0
              ? arguments.length(first + hole.filling)
              : number(hole.filling, callNumber, count).length;
      size += lengths[index] - (hole.end - hole.start);
    }
    if (size > Math.min(limits.maxBytes(), Integer.MAX_VALUE / 2)) {
      throw limits.tooLarge(call, "the expansion");
    }
    byte[] out = new byte[(int) size];
    int from = start;
    int at = 0;
    for (int index = 0; index < lengths.length; index++) {
      Hole hole = holes[index];
      System.arraycopy(text, from, out, at, hole.start - from);
      at += hole.start - from;
      if (hole.filling >= 0) {
        arguments.copy(first + hole.filling, out, at);
      } else {
        System.arraycopy(number(hole.filling, callNumber, count), 0, out, at, lengths[index]);
      }
      at += lengths[index];
      from = hole.end;
    }
    System.arraycopy(text, from, out, at, end - from);
    return new Expansion(out, lengths, 0);
  }

  private static byte[] number(int filling, long callNumber, long count) {
    return filling == NOTHING
        ? new byte[0]
        : Long.toString(filling == CALL_NUMBER ? callNumber : count).getBytes(UTF_8);
  }

  /** One filling of the body, which can tell where in the body each of its bytes came from. */
  final class Expansion implements Source.Template {
    final byte[] bytes;
    private final int[] lengths;
    private final int linesBefore;

    private Expansion(byte[] bytes, int[] lengths, int linesBefore) {
      this.bytes = bytes;
      this.lengths = lengths;
      this.linesBefore = linesBefore;
    }

    /** The same text as a later round of a repeat block. */
    Expansion asRound(long round) {
      return new Expansion(bytes, lengths, (int) (round * lines));
    }

    int lineCount() {
      return lines;
    }

    boolean replacedBareName() {
      return hasBareName;
    }

    @Override
    public int linesBefore() {
      return linesBefore;
    }

    @Override
    public Span originalOf(int offset) {
      int shift = start;
      for (int index = 0; index < holeCount && offset + shift >= holes[index].start; index++) {
        Hole hole = holes[index];
        if (offset + shift < hole.start + lengths[index]) {
          return source.span(hole.start, hole.end);
        }
        shift += hole.end - hole.start - lengths[index];
      }
      return source.at(Math.min(offset + shift, source.length()));
    }
  }
}
