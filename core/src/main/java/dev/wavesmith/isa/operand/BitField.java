package dev.wavesmith.isa.operand;

/** A run of bits in an immediate. */
public record BitField(int shift, int width) {
  public int max() {
    return (1 << width) - 1;
  }

  public int mask() {
    return max() << shift;
  }

  public boolean fits(long value) {
    return value >= 0 && value <= max();
  }

  public int get(long packed) {
    return (int) (packed >>> shift) & max();
  }

  /** The value moved to its place. */
  public int place(long value) {
    return ((int) value & max()) << shift;
  }

  public long with(long packed, long value) {
    return (packed & ~mask()) | place(value);
  }

  /** The number that the bits under a mask make, when they need not be neighbours. */
  public static int gather(long packed, int mask) {
    int value = 0;
    for (int rest = mask, bit = 1; rest != 0; rest &= rest - 1, bit <<= 1) {
      value |= (packed & rest & -rest) != 0 ? bit : 0;
    }
    return value;
  }

  /** Replaces the number that {@link #gather} gives. */
  public static long scatter(long packed, int mask, int value) {
    long result = packed & ~mask;
    for (int rest = mask, bit = 1; rest != 0; rest &= rest - 1, bit <<= 1) {
      result |= (value & bit) != 0 ? rest & -rest : 0;
    }
    return result;
  }
}
