package dev.wavesmith.isa;

import org.jspecify.annotations.Nullable;

/**
 * One way to write and encode an operation: its operands in the order of the text, and the bits
 * that they go to. The build derives forms from the rows of the instruction tables.
 */
public final class Form {
  /** Which form it is. */
  record Names(Family family, int number, String mnemonic, String operation, String tag) {}

  /**
   * Where the operands go.
   *
   * @param roles the role of each field
   * @param fields the bytes {@code inverted, from, width, to} of each; none crosses a word
   * @param base the words before any operand is added
   * @param mask the bits that must equal {@code base} in an encoding of this form
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for every instruction.
  record Bits(Role[] roles, int[] fields, int[] base, int[] mask) {}

  public final Family family;
  public final Format format;
  public final Variant variant;

  private final Names names;
  private final long properties;

  /** Ordinals of the features that it needs, and the complements of those that rule it out. */
  private final int[] needs;

  private final Slot[] slots;
  private final @Nullable Slot[] slotsByRole = new Slot[Role.COUNT];
  final Bits bits;

  Form(
      Names names,
      Format format,
      Variant variant,
      long properties,
      int[] needs,
      Slot[] slots,
      Bits bits) {
    this.names = names;
    family = names.family;
    this.format = format;
    this.variant = variant;
    this.properties = properties;
    this.needs = needs;
    this.slots = slots;
    this.bits = bits;
    for (Slot slot : slots) {
      slotsByRole[slot.role.ordinal()] = slot;
    }
  }

  /** Its place in its family's {@link FormIndex}. */
  public int number() {
    return names.number;
  }

  /** The mnemonic as it is printed, with any suffix. */
  public String mnemonic() {
    return names.mnemonic;
  }

  /** The name of its row, which is the same on every GPU. */
  public String operation() {
    return names.operation;
  }

  /** Whether neg_lo says which factors of its integer product are signed, and negates nothing. */
  public boolean choosesSigns() {
    return operation().contains("_iu");
  }

  /** Whether a 32-bit literal keeps its sign in a 64-bit integer source. If not, zeros fill it. */
  public boolean extendsLiteralSign() {
    return operation().contains("_i64");
  }

  /** What tells it from the other forms of its operation, such as {@code t16_e64}. */
  public String tag() {
    return names.tag;
  }

  public boolean is(Property property) {
    return (properties >> property.ordinal() & 1) != 0;
  }

  public int slotCount() {
    return slots.length;
  }

  public Slot slot(int index) {
    return slots[index];
  }

  public @Nullable Slot slot(Role role) {
    return slotsByRole[role.ordinal()];
  }

  public boolean has(Role role) {
    return slotsByRole[role.ordinal()] != null;
  }

  /** The size in bytes, without a literal. */
  public int size() {
    return 4 * bits.base.length;
  }

  /** The bits of a role's value that the encoding has room for. */
  public long encodedBits(Role role) {
    long encoded = 0;
    for (int i = 0; i < bits.roles.length; i++) {
      if (bits.roles[i] == role) {
        encoded |= ((1L << (bits.fields[i] >> 8 & 0xff)) - 1) << (bits.fields[i] >> 16 & 0xff);
      }
    }
    return encoded;
  }

  /** Where the encoding holds the low eight bits of a role's code in one piece, or -1. */
  public int positionOfLowByte(Role role) {
    for (int i = 0; i < bits.roles.length; i++) {
      int field = bits.fields[i];
      if (bits.roles[i] == role && field >> 16 == 0 && field >> 8 >= Byte.SIZE) {
        return field & 0xff;
      }
    }
    return -1;
  }

  /** Whether a target of the form's family has the features for it. */
  public boolean isAvailableOn(Target target) {
    for (int need : needs) {
      int feature = need < 0 ? ~need : need;
      if (((target.featureWord(feature / 64) >> feature & 1) != 0) == (need < 0)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return names.operation + " " + names.tag;
  }
}
