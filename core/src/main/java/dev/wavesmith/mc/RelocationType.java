package dev.wavesmith.mc;

import org.jspecify.annotations.Nullable;

/** The relocations of the AMDGPU ELF ABI; each name lacks the prefix {@code R_AMDGPU_}. */
public enum RelocationType {
  NONE(0, 0),
  ABS32_LO(1, 4),
  ABS32_HI(2, 4),
  ABS64(3, 8),
  REL32(4, 4),
  REL64(5, 8),
  ABS32(6, 4),
  GOTPCREL(7, 4),
  GOTPCREL32_LO(8, 4),
  GOTPCREL32_HI(9, 4),
  REL32_LO(10, 4),
  REL32_HI(11, 4),
  RELATIVE64(13, 8),
  REL16(14, 2);

  private final int number;
  private final int size;

  RelocationType(int number, int size) {
    this.number = number;
    this.size = size;
  }

  public static @Nullable RelocationType withNumber(int number) {
    for (RelocationType type : values()) {
      if (type.number == number) {
        return type;
      }
    }
    return null;
  }

  public int number() {
    return number;
  }

  /** How many bytes the relocation patches. */
  public int size() {
    return size;
  }

  /** Whether the value is a distance from the patched bytes. */
  public boolean isPcRelative() {
    return usesGot() || (name().startsWith("REL") && this != RELATIVE64);
  }

  /** Whether the value locates the symbol's entry in the global offset table. */
  public boolean usesGot() {
    return name().startsWith("GOT");
  }

  /** Whether the upper 32 bits of the value are written. */
  public boolean isHighHalf() {
    return name().endsWith("_HI");
  }

  public String elfName() {
    return "R_AMDGPU_" + name();
  }
}
