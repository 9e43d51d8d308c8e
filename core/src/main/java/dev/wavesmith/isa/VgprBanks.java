package dev.wavesmith.isa;

/**
 * How gfx1250 reaches VGPRs above 255. An instruction holds the low eight bits of each number, and
 * {@code s_set_vgpr_msb} sets a mode with two more for each of three sources and the result.
 */
public final class VgprBanks {
  public static final int SIZE = 256;

  private static final int RESULT = 3;

  private VgprBanks() {}

  /** Which of the mode's four fields applies to an operand; -1 if none does. */
  public static int fieldOf(Form form, Role role) {
    if (form.operation().startsWith("v_wmma_ld_scale")) {
      return -1;
    }
    return switch (role) {
      case SRC0, ADDR, VADDR -> 0;
      case DATA0 -> 1;
      case SRC1 -> form.operation().contains("fmamk") ? 2 : 1;
      case SRC2, DATA1 -> 2;
      case VDATA -> form.format == Format.MUBUF || form.format == Format.MTBUF ? RESULT : 1;
      case VDST -> RESULT;
      default -> -1;
    };
  }

  /** The bank of an operand under a mode. */
  public static int bankOf(Form form, Role role, int mode) {
    int field = fieldOf(form, role);
    return field < 0 ? 0 : (mode >> (2 * field)) & 3;
  }

  /** The mode for the next instruction in a listing. A block of code starts with none. */
  public static int modeAfter(Instruction instruction, int mode) {
    String operation = instruction.form().operation();
    if (operation.equals("s_set_vgpr_msb")) {
      return (int) instruction.get(Role.SIMM16) & 0xff;
    }
    boolean endsBlock =
        operation.contains("branch")
            || operation.startsWith("s_endpgm")
            || operation.equals("s_setpc_b64")
            || operation.equals("s_add_pc_i64");
    return endsBlock ? 0 : mode;
  }
}
