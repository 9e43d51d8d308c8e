package dev.wavesmith.testing.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.source.Spelling;

/** Guesses which part of the input a pattern that failed was meant to match. */
final class NearestMatch {
  private static final int WINDOW = 4096;
  private static final long MAX_WORK = WINDOW * 2048L;

  /** A candidate costs this much for each edit, and one for each line that it lies further on. */
  private static final int EDIT_COST = 100;

  private static final int MAX_COST = 50 * EDIT_COST;

  private NearestMatch() {}

  /** The offset of the text most like {@code example} soon after {@code from}, or -1. */
  static int find(String example, byte[] input, int from, int to) {
    int window = Math.min(WINDOW, to - from);
    if ((long) window * example.length() > MAX_WORK) {
      return -1;
    }
    int best = -1;
    int bestCost = MAX_COST;
    int lines = 0;
    for (int start = from; start < from + window && lines < bestCost; start++) {
      if (input[start] == '\n') {
        lines++;
      }
      if (Cursor.isBlank(input[start])) {
        continue;
      }
      int length = 0;
      while (length < example.length() && start + length < to && input[start + length] != '\n') {
        length++;
      }
      int affordable = (bestCost - lines) / EDIT_COST;
      String candidate = new String(input, start, length, ISO_8859_1);
      int cost = Spelling.distance(candidate, example, affordable) * EDIT_COST + lines;
      if (cost < bestCost) {
        best = start;
        bestCost = cost;
      }
    }
    return best;
  }
}
