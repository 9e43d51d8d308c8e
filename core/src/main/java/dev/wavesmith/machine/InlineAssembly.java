package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.RegisterClass;
import org.jspecify.annotations.Nullable;

/**
 * The operand layout of {@code INLINEASM}: its text, a word of properties, and then groups, each a
 * flag word followed by the operands that the word counts.
 */
public final class InlineAssembly {
  public static final int TEXT_OPERAND = 0;
  public static final int PROPERTIES_OPERAND = 1;
  public static final int FIRST_GROUP = 2;

  // The bits of the properties.
  public static final int SIDE_EFFECTS = 1;
  public static final int ALIGN_STACK = 2;
  public static final int INTEL_DIALECT = 4;
  public static final int MAY_LOAD = 8;
  public static final int MAY_STORE = 16;
  public static final int CONVERGENT = 32;
  public static final int MAY_UNWIND = 64;

  // The kinds of group.
  public static final int USE = 1;
  public static final int DEF = 2;
  public static final int EARLY_CLOBBER_DEF = 3;
  public static final int CLOBBER = 4;
  public static final int IMMEDIATE = 5;
  public static final int MEMORY = 6;
  public static final int FUNCTION = 7;

  private static final long TIED_BIT = 1L << 31;

  private InlineAssembly() {}

  /** The flag word of a group of one operand, with the number of its constraint or 0. */
  public static long flagWord(int kind, int constraint) {
    return kind | 1 << 3 | (long) constraint << 16;
  }

  /** The flag word of one operand that is tied to an earlier group. */
  public static long tiedFlagWord(int kind, int group) {
    return flagWord(kind, group) | TIED_BIT;
  }

  public static int kind(long flagWord) {
    return (int) flagWord & 7;
  }

  public static int operandCount(long flagWord) {
    return (int) (flagWord >> 3) & 0x1fff;
  }

  /** The number of the group that this one is tied to, or -1. */
  public static int tiedGroup(long flagWord) {
    return (flagWord & TIED_BIT) == 0 ? -1 : (int) (flagWord >> 16) & 0x7fff;
  }

  /** The class that the group's registers are constrained to, if any. */
  public static @Nullable RegisterClass registerClass(long flagWord) {
    int data = (int) (flagWord >> 16) & 0x3fff;
    boolean constrained = (flagWord & TIED_BIT) == 0 && data != 0 && kind(flagWord) < IMMEDIATE;
    return constrained ? RegisterClass.withId(data - 1) : null;
  }

  /** The position of the flag word after the one at {@code index}; there may be none there. */
  public static int nextGroup(MachineInstruction instruction, int index) {
    return index + 1 + operandCount(instruction.operand(index).immediate());
  }

  /** Whether the operand is a group's flag word. */
  public static boolean isFlagWord(MachineInstruction instruction, int index) {
    int group = FIRST_GROUP;
    while (group < index && instruction.operand(group).isImmediate()) {
      group = nextGroup(instruction, group);
    }
    return group == index && instruction.operand(index).isImmediate();
  }
}
