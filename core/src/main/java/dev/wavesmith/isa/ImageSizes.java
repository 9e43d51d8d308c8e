package dev.wavesmith.isa;

/**
 * How many registers the data and the address of an image instruction take, given its modifiers.
 */
public final class ImageSizes {
  private ImageSizes() {}

  public static int dataDwords(Instruction instruction, Target target) {
    int components =
        instruction.form().is(Property.GATHERS)
            ? 4
            : Math.max(1, Long.bitCount(instruction.get(Role.DMASK) & 0xf));
    if (instruction.get(Role.D16) != 0 && hasPackedData(target)) {
      components = pairs(components);
    }
    return components + (instruction.get(Role.TFE) != 0 ? 1 : 0);
  }

  /** Whether two 16-bit components share a register. */
  public static boolean hasPackedData(Target target) {
    return target.has(Feature.IMAGE_D16) && !target.has(Feature.UNPACKED_D16_VMEM);
  }

  /** The size of the address from gfx10 on; before, the instruction does not name the dimension. */
  public static int addressDwords(Instruction instruction) {
    Form form = instruction.form();
    ImageDimension dimension = ImageDimension.of(instruction.get(Role.DIM));
    int position =
        (form.is(Property.WITH_COORDINATES) ? dimension.coordinates() : 0)
            + count(form, Property.WITH_LOD);
    return count(form, Property.WITH_OFFSET)
        + count(form, Property.WITH_BIAS)
        + count(form, Property.WITH_COMPARE)
        + count(form, Property.WITH_GRADIENTS) * dimension.gradients()
        // The horizontal and the vertical derivatives are packed apart.
        + count(form, Property.WITH_GRADIENTS16) * 2 * pairs(dimension.gradients() / 2)
        + (instruction.get(Role.A16) != 0 ? pairs(position) : position);
  }

  /** Whether only the text of an instruction says how long its address is, and not its bytes. */
  public static boolean hidesAddressSize(Form form) {
    return form.format == Format.MIMG && !form.has(Role.DIM);
  }

  /** The number of operands that together give the address. */
  public static int addressOperands(Form form) {
    int count = 0;
    while (count < Role.ADDRESS_COUNT && form.has(Role.address(count))) {
      count++;
    }
    return count;
  }

  private static int count(Form form, Property part) {
    return form.is(part) ? 1 : 0;
  }

  private static int pairs(int halves) {
    return (halves + 1) / 2;
  }
}
