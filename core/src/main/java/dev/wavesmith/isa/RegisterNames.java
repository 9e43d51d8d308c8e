package dev.wavesmith.isa;

import dev.wavesmith.source.TextBuffer;

/** The names of registers in assembly text. */
public final class RegisterNames {
  private static final String[] PREFIXES = {"", "s", "v", "a", "ttmp"};

  /** The named registers by index. A pair's halves add _lo and _hi. */
  private static final String[] SPECIAL = new String[256];

  private static final int[] PAIRS = {
    Register.VCC,
    Register.EXEC,
    Register.FLAT_SCRATCH,
    Register.XNACK_MASK,
    Register.TBA,
    Register.TMA
  };

  static {
    name(Register.FLAT_SCRATCH, "flat_scratch");
    name(Register.XNACK_MASK, "xnack_mask");
    name(Register.VCC, "vcc");
    name(Register.TBA, "tba");
    name(Register.TMA, "tma");
    name(Register.M0, "m0");
    name(Register.NULL, "null");
    name(Register.EXEC, "exec");
    name(Register.SRC_FLAT_SCRATCH_BASE_LO, "src_flat_scratch_base_lo");
    name(Register.SRC_FLAT_SCRATCH_BASE_HI, "src_flat_scratch_base_hi");
    name(Register.SRC_SHARED_BASE, "src_shared_base");
    name(Register.SRC_SHARED_LIMIT, "src_shared_limit");
    name(Register.SRC_PRIVATE_BASE, "src_private_base");
    name(Register.SRC_PRIVATE_LIMIT, "src_private_limit");
    name(Register.SRC_POPS_EXITING_WAVE_ID, "src_pops_exiting_wave_id");
    name(Register.SRC_VCCZ, "src_vccz");
    name(Register.SRC_EXECZ, "src_execz");
    name(Register.SRC_SCC, "src_scc");
    name(Register.LDS_DIRECT, "src_lds_direct");
  }

  private RegisterNames() {}

  private static void name(int register, String name) {
    SPECIAL[Register.index(register)] = name;
  }

  /** The register with this fixed name, or {@link Register#NONE}. Most may leave out src_. */
  public static int named(String name) {
    for (int pair : PAIRS) {
      int index = Register.index(pair);
      if (name.startsWith(SPECIAL[index])) {
        String half = name.substring(SPECIAL[index].length());
        if (half.isEmpty()) {
          return pair;
        } else if (half.equals("_lo") || half.equals("_hi")) {
          return Register.of(Register.SPECIAL, half.equals("_lo") ? index : index + 1, 1);
        }
      }
    }
    if (name.equals("m0") || name.equals("null")) {
      return name.equals("m0") ? Register.M0 : Register.NULL;
    }
    for (int index = Register.index(Register.SRC_FLAT_SCRATCH_BASE_LO);
        index < SPECIAL.length;
        index++) {
      String full = SPECIAL[index];
      boolean mayShorten = index >= Register.index(Register.SRC_SHARED_BASE);
      if (full != null
          && full.endsWith(name)
          && (full.length() == name.length()
              || (mayShorten && full.length() == name.length() + 4))) {
        return Register.of(Register.SPECIAL, index, 1);
      }
    }
    return Register.NONE;
  }

  /** Whether it is vcc_lo or another first half of a named pair. */
  public static boolean isLowHalfOfPair(int register) {
    for (int pair : PAIRS) {
      if (register == Register.of(Register.SPECIAL, Register.index(pair), 1)) {
        return true;
      }
    }
    return false;
  }

  public static void print(int register, TextBuffer out) {
    int index = Register.index(register);
    int dwords = Register.dwords(register);
    if (Register.file(register) == Register.SPECIAL) {
      boolean isHalfOfPair =
          dwords == 1
              && index < InlineConstants.ZERO
              && register != Register.M0
              && register != Register.NULL;
      out.append(SPECIAL[isHalfOfPair ? index & ~1 : index]);
      if (isHalfOfPair) {
        out.append(index % 2 == 0 ? "_lo" : "_hi");
      }
      return;
    }
    out.append(PREFIXES[Register.file(register)]);
    if (dwords > 1) {
      out.append('[').decimal(index).append(':').decimal(index + dwords - 1).append(']');
    } else {
      out.decimal(index);
    }
    if (Register.isHalf(register)) {
      out.append(Register.isHighHalf(register) ? ".h" : ".l");
    }
  }

  public static String of(int register) {
    TextBuffer text = new TextBuffer();
    print(register, text);
    return text.toString();
  }
}
