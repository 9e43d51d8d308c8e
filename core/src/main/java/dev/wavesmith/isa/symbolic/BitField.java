package dev.wavesmith.isa.symbolic;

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
}
