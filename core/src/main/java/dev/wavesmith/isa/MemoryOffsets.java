package dev.wavesmith.isa;

/** What the immediate offset of a memory instruction can be. */
public final class MemoryOffsets {
  private MemoryOffsets() {}

  /** The width of the form's offset field. */
  public static int bits(Form form) {
    return Long.bitCount(form.encodedBits(Role.OFFSET));
  }

  /** Whether the top bit of the field is a sign, even if the offset must not be negative. */
  public static boolean hasSignBit(Form form, Target target) {
    return form.has(Role.OFFSET)
        && switch (form.format) {
          case GLOBAL, SCRATCH -> true;
          case SMEM -> target.has(Feature.SIGNED_SCALAR_OFFSETS);
          case FLAT, MUBUF, MTBUF -> target.has(Feature.SIGNED_VECTOR_OFFSETS);
          default -> false;
        };
  }
}
