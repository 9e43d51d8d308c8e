package dev.wavesmith.isa;

/**
 * How the four sources of an export's text lie in its fields. A compressed export has two 16-bit
 * components in each of two registers, and its text names each register twice.
 */
public final class Exports {
  public static final int SOURCES = 4;

  private Exports() {}

  public static Role source(int index) {
    return index == 3 ? Role.SRC3 : Role.source(index);
  }

  /** Turns the sources as they were written into fields and the mask of those that are on. */
  public static void pack(Instruction instruction) {
    boolean compressed = instruction.get(Role.COMPR) != 0;
    if (compressed) {
      instruction.set(Role.SRC1, instruction.kind(Role.SRC2), instruction.get(Role.SRC2));
      instruction.set(Role.SRC2, 0);
      instruction.set(Role.SRC3, 0);
    }
    int enabled = 0;
    for (int i = 0; i < SOURCES; i++) {
      if (instruction.register(source(i)) != Register.NONE) {
        enabled |= compressed ? 3 << (2 * i) : 1 << i;
      } else {
        instruction.set(source(i), 0);
      }
    }
    instruction.set(Role.ENABLE, enabled);
  }

  /** The register that the text shows for a source, or {@link Register#NONE} if it is off. */
  public static int shown(Instruction instruction, Role role) {
    int index = role == Role.SRC3 ? 3 : role.sourceIndex();
    boolean isOn = (instruction.get(Role.ENABLE) >> index & 1) != 0;
    return isOn
        ? instruction.register(source(instruction.get(Role.COMPR) != 0 ? index / 2 : index))
        : Register.NONE;
  }
}
