package dev.wavesmith.asm.macro;

import java.util.Arrays;

/** The values that a macro call or a repeat directive gives, packed into one array. */
final class Arguments {
  private static final int ABSENT = -1;

  private byte[] bytes = new byte[32];
  private int used;

  /** The start and end of each value. */
  private int[] bounds = new int[16];

  private int count;
  private int valueStart;

  /** Forgets all values, and makes room for {@code absent} that are not given yet. */
  void clear(int absent) {
    used = 0;
    valueStart = 0;
    count = 0;
    extendTo(absent);
  }

  int count() {
    return count;
  }

  boolean isGiven(int index) {
    return bounds[2 * index] != ABSENT;
  }

  int length(int index) {
    return bounds[2 * index + 1] - bounds[2 * index];
  }

  /** Adds text to the value being read. */
  void append(byte[] text, int from, int to) {
    if (to - from > bytes.length - used) {
      bytes = Arrays.copyOf(bytes, 2 * used + to - from);
    }
    System.arraycopy(text, from, bytes, used, to - from);
    used += to - from;
  }

  /** Ends the value being read, as the argument at {@code index}. */
  void finish(int index) {
    extendTo(index + 1);
    bounds[2 * index] = valueStart;
    bounds[2 * index + 1] = used;
    valueStart = used;
  }

  private void extendTo(int wanted) {
    if (2 * wanted > bounds.length) {
      bounds = Arrays.copyOf(bounds, 4 * wanted);
    }
    for (; count < wanted; count++) {
      bounds[2 * count] = ABSENT;
      bounds[2 * count + 1] = ABSENT;
    }
  }

  void copy(int index, byte[] out, int at) {
    for (int from = bounds[2 * index], to = at; from < bounds[2 * index + 1]; from++, to++) {
      out[to] = bytes[from];
    }
  }

  byte[] get(int index) {
    byte[] value = new byte[length(index)];
    copy(index, value, 0);
    return value;
  }
}
