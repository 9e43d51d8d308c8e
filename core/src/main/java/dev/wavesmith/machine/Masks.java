package dev.wavesmith.machine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Runs of set bits, of any length. */
public final class Masks {
  /** The commonest masks, which the analysis of known bits asks for at every step. */
  private static final List<BigInteger> LOW_BITS = lowBitsUpTo(Long.SIZE);

  private Masks() {}

  /** The number whose bits from {@code low} up to {@code high} are set. */
  public static BigInteger of(int low, int high) {
    return low == 0 && high < LOW_BITS.size()
        ? LOW_BITS.get(high)
        : BigInteger.ONE.shiftLeft(high).subtract(BigInteger.ONE.shiftLeft(low));
  }

  private static List<BigInteger> lowBitsUpTo(int width) {
    List<BigInteger> masks = new ArrayList<>();
    for (int bits = 0; bits <= width; bits++) {
      masks.add(BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }
    return List.copyOf(masks);
  }
}
