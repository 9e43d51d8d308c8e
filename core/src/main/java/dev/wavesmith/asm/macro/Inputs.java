package dev.wavesmith.asm.macro;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * The stack of texts being read: the file, what it includes, and what macros expand to. Passing a
 * limit here ends the assembly, since going on would only pass it again.
 */
public final class Inputs {
  /** A long line counts as several, so that the limit on lines bounds the work too. */
  private static final int BYTES_PER_LINE = 128;

  /** A loop can repeat one warning millions of times. */
  private static final int MAX_DIAGNOSTICS = 100_000;

  /** A text that was left for another, and how that other came about. */
  @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
  private record Frame(
      Source source,
      byte[] bytes,
      int resumeAt,
      Span call,
      @Nullable Repetition repetition,
      int conditionDepth,
      @Nullable Frame outer) {}

  private final Lexer lexer;
  private final Limits limits;
  private final Diagnostics diagnostics;
  private final Conditions conditions;
  private @Nullable Frame top;
  private int depth;
  private long expandedLines;
  private boolean stopped;

  public Inputs(Parser parser, Conditions conditions) {
    this.lexer = parser.lexer;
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
    charge(1 + bytes.length / BYTES_PER_LINE, directive);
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
      throw stopWith(limits.tooDeep(call, what));
    }
    top =
        new Frame(
            lexer.source(), lexer.bytes(), lexer.end, call, repetition, conditions.depth(), top);
  }

  private void open(Body.Expansion expansion, Span call) {
    charge(expansion.lineCount() + expansion.bytes.length / BYTES_PER_LINE, call);
    lexer.open(
        Source.expansion(expansion.bytes, call, expansion), Lexer.terminated(expansion.bytes), 0);
  }

  private void charge(long lines, Span call) {
    expandedLines += lines;
    requireRoom(0, call);
    if (diagnostics.count() > MAX_DIAGNOSTICS) {
      throw stopWith(new InputError(call, "too many errors or warnings to go on"));
    }
  }

  /** Fails now if {@code lines} more would pass the limit. */
  void requireRoom(long lines, Span call) {
    if (lines > limits.maxExpandedLines() - expandedLines) {
      throw stopWith(limits.tooManyLines(call));
    }
  }

  private InputError stopWith(InputError error) {
    stop();
    return error;
  }

  /** At the end of a text, moves to the one that follows, and says whether there is one. */
  public boolean advance() {
    Frame frame = top;
    if (frame == null) {
      return false;
    }
    if (frame.repetition != null && frame.repetition.hasNext()) {
      open(frame.repetition.next(frame.call, limits), frame.call);
    } else {
      pop(frame);
    }
    return true;
  }

  private void pop(Frame frame) {
    top = frame.outer;
    depth--;
    lexer.open(frame.source, frame.bytes, frame.resumeAt);
  }

  /** Leaves the innermost macro or repeat block, and says whether the lexer was in one. */
  boolean exitExpansion() {
    Frame frame = top;
    if (frame == null || !lexer.source().isExpansion()) {
      return false;
    }
    conditions.unwindTo(frame.conditionDepth);
    pop(frame);
    return true;
  }
}
