package dev.wavesmith.isa;

/** The matrix products whose factors are 8, 6 or 4 bits wide, as a modifier says. */
public final class MatrixFormats {
  /** The bits of an element in each format: fp8, bf8, fp6, bf6, fp4. */
  private static final int[] ELEMENT_BITS = {8, 8, 6, 6, 4};

  private static final int FP4 = 4;

  private MatrixFormats() {}

  /** The modifier that gives the format of the first or second source. */
  public static Role formatOf(Form form, Role source) {
    if (form.is(Property.MFMA)) {
      return source == Role.SRC0 ? Role.CBSZ : Role.BLGP;
    }
    return source == Role.SRC0 ? Role.MATRIX_A_FMT : Role.MATRIX_B_FMT;
  }

  /** The width of an element of the first or second source. Without the modifier it is 4. */
  public static int elementBits(Instruction instruction, Role source) {
    Role modifier = formatOf(instruction.form(), source);
    long format = instruction.form().has(modifier) ? instruction.get(modifier) : FP4;
    return format >= 0 && format < ELEMENT_BITS.length ? ELEMENT_BITS[(int) format] : 8;
  }

  /** The registers that the first or second source needs. */
  public static int dwords(Instruction instruction, Role source) {
    int elementsPerLane = instruction.form().is(Property.MFMA) ? 32 : 64;
    return elementsPerLane * elementBits(instruction, source) / 32;
  }
}
