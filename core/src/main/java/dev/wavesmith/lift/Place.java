package dev.wavesmith.lift;

import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.source.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where something stands in an input. A check may find a hundred thousand places and show five, so
 * the place of an instruction works out its statement and its text only when asked.
 */
public final class Place {
  private final String input;
  private final @Nullable Routine routine;
  private final int offset;
  private final int size;
  private final String label;
  private final @Nullable Span span;

  private Place(
      String input,
      @Nullable Routine routine,
      int offset,
      int size,
      String label,
      @Nullable Span span) {
    this.input = input;
    this.routine = routine;
    this.offset = offset;
    this.size = size;
    this.label = label;
    this.span = span;
  }

  /** A place that is not an instruction. */
  public static Place of(String input, @Nullable Span span, String label) {
    return new Place(input, null, 0, 0, label, span);
  }

  static Place of(String input, Routine routine, int offset, int size) {
    return new Place(input, routine, offset, size, "", null);
  }

  /** The file, and for a bundle which of its code objects. */
  public String input() {
    return input;
  }

  /**
   * The statement without its comment, if the input was assembly. In a macro it lies in the
   * expansion: {@link Span#original} leads to the body, and {@link Source#origin} to the call.
   */
  public @Nullable Span span() {
    Span start = start();
    return start == null || routine == null
        ? start
        : Statements.span(start.source(), start.start());
  }

  /** The start of {@link #span}, which is cheaper to find. */
  public @Nullable Span start() {
    SourceMap.Statement statement = routine == null ? null : routine.code().statementAt(offset);
    return statement == null ? span : statement.source().at(statement.start());
  }

  /** The place in an object, such as {@code saxpy+0x1c}; empty for the input as a whole. */
  public String label() {
    return routine == null ? label : routine.code().nameOf(offset);
  }

  /** The section, for an instruction. */
  public @Nullable Code code() {
    return routine == null ? null : routine.code();
  }

  /** The routine in whose range an instruction lies. */
  public @Nullable Routine routine() {
    return routine;
  }

  /** An instruction's offset in its section. */
  public int offset() {
    return offset;
  }

  /** An instruction's size in bytes. */
  public int size() {
    return size;
  }

  /** An instruction's address, as a disassembly shows it. */
  public long address() {
    return routine == null ? 0 : routine.code().section().address() + offset;
  }

  /** An instruction as the disassembler prints it; empty for any other place. */
  public String text() {
    return routine == null ? "" : routine.code().text(offset, routine.target());
  }

  /** Whether this is an instruction with a statement of its own, unlike one in a {@code .long}. */
  public boolean isStatement() {
    return routine != null && routine.code().isFrom(SourceMap.Kind.INSTRUCTION, offset);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Place place
        && place.offset == offset
        && place.code() == code()
        && place.input.equals(input)
        && place.label.equals(label)
        && Objects.equals(place.span, span);
  }

  @Override
  public int hashCode() {
    return span == null ? offset : span.start();
  }

  /** {@code FILE:LINE:COLUMN} in the text that the author wrote, or {@code FILE:SYMBOL+OFFSET}. */
  @Override
  public String toString() {
    Span start = start();
    return start != null
        ? start.original().toString()
        : label().isEmpty() ? input : input + ":" + label();
  }
}
