package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Color;
import org.jspecify.annotations.Nullable;

/**
 * What one search has to say about a range of the input, for the dump.
 *
 * @param note a remark that stands in place of the outcome's own
 */
record Annotation(Directive directive, Outcome outcome, int start, int end, @Nullable String note) {
  /** How a search ended, and how the dump marks that. */
  enum Outcome {
    FOUND('^', Color.GREEN, ""),
    RIGHTLY_ABSENT('X', Color.GREEN, ""),
    DISCARDED('!', Color.CYAN, "discard: overlaps earlier match"),
    EXCLUDED('!', Color.RED, "error: no match expected"),
    WRONG_LINE('!', Color.RED, "error: match on wrong line"),
    MISSING('X', Color.RED, "error: no match found"),
    INVALID('X', Color.RED, "error: match failed for invalid pattern"),
    GUESS('?', Color.MAGENTA, "possible intended match");

    final char marker;
    final Color color;
    final String note;

    Outcome(char marker, Color color, String note) {
      this.marker = marker;
      this.color = color;
      this.note = note;
    }

    boolean belongsToError() {
      return color == Color.RED || this == GUESS;
    }
  }

  Annotation with(Outcome newOutcome) {
    return new Annotation(directive, newOutcome, start, end, note);
  }
}
