package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Span;
import dev.wavesmith.testing.regex.Regex;
import org.jspecify.annotations.Nullable;

/** A part of a pattern. */
sealed interface Piece {
  record Text(String text) implements Piece {}

  record Wildcard(Regex regex) implements Piece {}

  /** The value of a string variable, or of {@code expression} if there is one. */
  record Substitution(Span span, @Nullable Expression expression, NumberFormat format)
      implements Piece {}

  /** The text that an earlier group of the same pattern matched. */
  record BackReference(int group) implements Piece {}

  /**
   * A group around {@code body}. With a name it defines a variable: a numeric one if it has a
   * format.
   */
  record Group(Piece body, @Nullable String name, @Nullable NumberFormat format) implements Piece {}
}
