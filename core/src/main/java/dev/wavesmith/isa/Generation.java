package dev.wavesmith.isa;

/** A generation of the instruction set. CDNA is GFX9 with more features, and gfx1250 is GFX12. */
public enum Generation {
  GFX6,
  GFX7,
  GFX8,
  GFX9,
  GFX10,
  GFX11,
  GFX12;

  /** From 6 to 12. */
  public int number() {
    return 6 + ordinal();
  }

  public boolean isAtLeast(Generation other) {
    return ordinal() >= other.ordinal();
  }
}
