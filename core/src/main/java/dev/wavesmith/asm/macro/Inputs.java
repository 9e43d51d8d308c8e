package dev.wavesmith.asm.macro;

import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.mc.Output;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * The stack of texts being read: the file, what it includes, and what macros expand to. It holds
 * their growth to the limits.
 */
public final class Inputs {
  /** A long line counts as several, so that the limit on lines bounds the work too. */
  private static final int BYTES_PER_LINE = 128;

  /** A loop can repeat one warning millions of times. */
  private static final int MAX_DIAGNOSTICS = 100_000;

  /** Finding a file takes about as long as reading this many lines. */
  private static final long LINES_PER_INCLUDE = 32;

  /** What a symbol, a fixup or the like counts for against the limit on bytes. */
  private static final int BYTES_PER_ENTRY = 256;

  private final Lexer lexer;
  private final Output output;
  private final Limits limits;
  private final Diagnostics diagnostics;
  private final Conditions conditions;
  private final Host host;
  private @Nullable Frame top;
  private int depth;
  private long expandedLines;
  private long nextForecast = Forecast.INTERVAL;
  private long entriesSeen;
  private long expandedEntries;
  private boolean inMainFile = true;
  private boolean stopped;

  public Inputs(Parser parser, Conditions conditions, Host host) {
    this.host = host;
    this.lexer = parser.lexer;
    this.output = parser.output;
    this.limits = parser.limits;
    this.diagnostics = parser.diagnostics;
    this.conditions = conditions;
  }

  /** Leaves the rest of the input unread. */
  public void stop() {
    stopped = true;
  }

  public boolean isStopped() {
    return stopped;
  }

  /** Reads a file, then goes on after the end of statement that the lexer is at. */
  public void include(String name, byte[] bytes, Span directive) {
    Source source = Source.included(name, bytes, directive);
    source.requireNotUtf16();
    push(directive, null, "includes");
    charge(
        LINES_PER_INCLUDE + source.line(source.length()) + bytes.length / BYTES_PER_LINE,
        directive);
    lexer.open(source, Lexer.terminated(source.text()), 0);
  }

  void call(Body.Expansion expansion, Span call) {
    push(call, null, "macros");
    open(expansion, call);
  }

  void repeat(Repetition repetition, Span directive) {
    push(directive, repetition, "macros");
    open(repetition.next(directive, limits), directive);
  }

  private void push(Span call, @Nullable Repetition repetition, String what) {
    if (++depth > limits.maxNesting()) {
      stop();
      throw limits.tooDeep(call, what);
    }
    top =
        new Frame(
            lexer.source(),
            lexer.bytes(),
            lexer.end,
            call,
            repetition,
            conditions.depth(),
            expandedLines,
            top);
  }

  private void open(Body.Expansion expansion, Span call) {
    charge(expansion.lineCount() + expansion.bytes.length / BYTES_PER_LINE, call);
    Source source = host.expand(Source.expansion(expansion.bytes, call, expansion));
    lexer.open(source, Lexer.terminated(source.text()), 0);
  }

  private void charge(long lines, Span call) {
    expandedLines += lines;
    requireRoom(0, call);
    chargeEntries(call);
    if (expandedLines >= nextForecast) {
      nextForecast = expandedLines + Forecast.INTERVAL;
      if (expandedLines + Forecast.linesToCome(top, expandedLines) > limits.maxExpandedLines()) {
        throw limits.tooManyLinesAhead(call);
      }
    }
    if (diagnostics.count() > MAX_DIAGNOSTICS) {
      stop();
      throw new InputError(call, "too many errors or warnings to go on");
    }
  }

  /** A line that leaves an entry behind would fill the memory long before the limit on lines. */
  private void chargeEntries(Span call) {
    long entries =
        (long) Math.max(lexer.wordCount(), output.symbols().count())
            + output.entryCount()
            + conditions.depth();
    // The size of the file already bounds what its own lines make.
    expandedEntries += inMainFile ? 0 : entries - entriesSeen;
    entriesSeen = entries;
    inMainFile = false;
    if (expandedEntries * BYTES_PER_ENTRY > limits.maxBytes()) {
      throw limits.tooLarge(call, "the table of symbols and relocations that macros make");
    }
  }

  /** Fails now if {@code lines} more would pass the limit. */
  void requireRoom(long lines, Span call) {
    if (lines > limits.maxExpandedLines() - expandedLines) {
      throw limits.tooManyLines(call);
    }
  }

  /** At the end of a text, moves to the one that follows, and says whether there is one. */
  public boolean advance() {
    Frame frame = top;
    if (frame == null) {
      return false;
    }
    Repetition repetition = frame.repetition();
    if (repetition != null && repetition.hasNext()) {
      open(repetition.next(frame.call(), limits), frame.call());
    } else {
      pop(frame);
    }
    return true;
  }

  private void pop(Frame frame) {
    top = frame.outer();
    inMainFile = top == null;
    depth--;
    lexer.open(frame.source(), frame.bytes(), frame.resumeAt());
  }

  /** Leaves the innermost macro or repeat block, and says whether the lexer was in one. */
  boolean exitExpansion() {
    Frame frame = top;
    if (frame == null || !lexer.source().isExpansion()) {
      return false;
    }
    conditions.unwindTo(frame.conditionDepth());
    pop(frame);
    return true;
  }
}
