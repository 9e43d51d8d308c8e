package dev.wavesmith.fix.text;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The bytes of one file before and after it was mended.
 *
 * @param moved takes an offset in the old bytes to about the same place in the new
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are shared because they can be large.
public record Change(String file, byte[] before, byte[] after, IntUnaryOperator moved) {
  public boolean isEmpty() {
    return Arrays.equals(before, after);
  }

  /** A unified diff from which {@code patch} makes the very bytes; empty if nothing changed. */
  public byte[] diff() {
    return isEmpty() ? new byte[0] : new UnifiedDiff(this).toBytes();
  }
}
