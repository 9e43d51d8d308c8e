package dev.wavesmith.source;

/** The bytes of a source from {@code start} up to {@code end}; an empty span is a position. */
public record Span(Source source, int start, int end) {
  public int line() {
    return source.line(start);
  }

  public int column() {
    return source.column(start);
  }

  public String text() {
    return source.text(start, end);
  }

  /** The same place in the text that the author wrote: in the macro's body, not its expansion. */
  public Span original() {
    Span span = this;
    for (Source.Template template = source.template();
        template != null;
        template = span.source.template()) {
      Span first = template.originalOf(span.start);
      Span last = span.end > span.start ? template.originalOf(span.end - 1) : null;
      boolean keepsRange = last != null && last.source == first.source && last.start >= first.start;
      int originalEnd =
          last != null && keepsRange ? Math.max(last.end, last.start + 1) : first.start;
      span = new Span(first.source, first.start, originalEnd);
    }
    return span;
  }

  /** The position as {@code FILE:LINE:COLUMN}. */
  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
