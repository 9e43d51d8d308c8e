package dev.wavesmith.source;

import java.util.Arrays;

/** The offsets at which the lines of a text start. */
final class LineIndex {
  private final int[] starts;

  LineIndex(byte[] text) {
    int count = 1;
    for (byte character : text) {
      if (character == '\n') {
        count++;
      }
    }
    starts = new int[count];
    int line = 1;
    for (int offset = 0; offset < text.length; offset++) {
      if (text[offset] == '\n') {
        starts[line++] = offset + 1;
      }
    }
  }

  int lineOf(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  int startOf(int line) {
    return starts[line - 1];
  }
}
