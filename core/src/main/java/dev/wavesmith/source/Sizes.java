package dev.wavesmith.source;

/** Rounds sizes and addresses up. */
public final class Sizes {
  private Sizes() {}

  /** How many units it takes to hold an amount that is not negative. */
  public static int divideUp(int amount, int unit) {
    return (amount + unit - 1) / unit;
  }

  /** The next multiple of a unit, which need not be a power of two. */
  public static int roundUp(int amount, int unit) {
    return divideUp(amount, unit) * unit;
  }

  /** The alignment is a power of two. As in ELF, zero means none. */
  public static long alignUp(long value, long alignment) {
    return alignment <= 1 ? value : (value + alignment - 1) & -alignment;
  }
}
