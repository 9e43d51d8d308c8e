package dev.wavesmith.fix.text;

import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * Where a statement starts in a text that can be edited. All expansions of a macro's statement have
 * one site, unless each {@link Expansion} is such a text.
 */
public record Site(String file, int offset) {
  /** The place at which to edit what {@code span} starts with. */
  public static Site of(Span span) {
    return span.source().template() instanceof Expansion expansion
        ? new Site(expansion.name(), span.start())
        : written(span);
  }

  /** The place where the author wrote what {@code span} starts with. */
  public static Site written(Span span) {
    Span written = span.original();
    return new Site(written.source().name(), written.start());
  }

  // Written out, since the generated methods take long to start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Site site && offset == site.offset && file.equals(site.file);
  }

  @Override
  public int hashCode() {
    return 31 * file.hashCode() + offset;
  }
}
