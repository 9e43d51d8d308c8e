package dev.wavesmith.isa.opcode;

import dev.wavesmith.isa.Register;
import org.jspecify.annotations.Nullable;

/** A row of the table of registers that have a name and no number. Slots are 32 bits each. */
record NamedRegister(String name, int slot, int dwords, int packed) {
  /** Slots from here on hold constants. */
  private static final int FIRST_CONSTANT = 36;

  /** In LLVM's order. */
  private static final NamedRegister[] ALL = {
    new NamedRegister("asynccnt", 0, 1, Register.NONE),
    new NamedRegister("exec", 1, 2, Register.EXEC),
    new NamedRegister("exec_hi", 2, 1, Register.EXEC_HI),
    new NamedRegister("exec_lo", 1, 1, Register.EXEC_LO),
    new NamedRegister("flat_scr", 3, 2, Register.FLAT_SCRATCH),
    new NamedRegister("flat_scr_hi", 4, 1, half(Register.FLAT_SCRATCH, 1)),
    new NamedRegister("flat_scr_lo", 3, 1, half(Register.FLAT_SCRATCH, 0)),
    new NamedRegister("fp_reg", 5, 1, Register.NONE),
    new NamedRegister("lds_direct", 6, 1, Register.LDS_DIRECT),
    new NamedRegister("mode", 7, 1, Register.NONE),
    new NamedRegister("pc_reg", 8, 2, Register.NONE),
    new NamedRegister("private_rsrc_reg", 10, 4, Register.NONE),
    new NamedRegister("scc", 14, 1, Register.NONE),
    new NamedRegister("sgpr_null", 36, 1, Register.NULL),
    new NamedRegister("sgpr_null_hi", 37, 1, Register.NULL),
    new NamedRegister("sp_reg", 15, 1, Register.NONE),
    new NamedRegister("src_execz", 16, 1, Register.SRC_EXECZ),
    new NamedRegister("src_flat_scratch_base", 44, 2, Register.SRC_FLAT_SCRATCH_BASE_LO),
    new NamedRegister("src_flat_scratch_base_hi", 45, 1, Register.SRC_FLAT_SCRATCH_BASE_HI),
    new NamedRegister("src_flat_scratch_base_lo", 44, 1, Register.SRC_FLAT_SCRATCH_BASE_LO),
    new NamedRegister("src_pops_exiting_wave_id", 17, 1, Register.SRC_POPS_EXITING_WAVE_ID),
    new NamedRegister("src_private_base", 46, 2, Register.SRC_PRIVATE_BASE),
    new NamedRegister("src_private_base_lo", 46, 1, Register.SRC_PRIVATE_BASE),
    new NamedRegister("src_private_limit", 48, 2, Register.SRC_PRIVATE_LIMIT),
    new NamedRegister("src_private_limit_lo", 48, 1, Register.SRC_PRIVATE_LIMIT),
    new NamedRegister("src_scc", 18, 1, Register.SRC_SCC),
    new NamedRegister("src_shared_base", 50, 2, Register.SRC_SHARED_BASE),
    new NamedRegister("src_shared_base_lo", 50, 1, Register.SRC_SHARED_BASE),
    new NamedRegister("src_shared_limit", 52, 2, Register.SRC_SHARED_LIMIT),
    new NamedRegister("src_shared_limit_lo", 52, 1, Register.SRC_SHARED_LIMIT),
    new NamedRegister("src_vccz", 19, 1, Register.SRC_VCCZ),
    new NamedRegister("tba", 20, 2, Register.TBA),
    new NamedRegister("tba_hi", 21, 1, half(Register.TBA, 1)),
    new NamedRegister("tba_lo", 20, 1, half(Register.TBA, 0)),
    new NamedRegister("tensorcnt", 22, 1, Register.NONE),
    new NamedRegister("tma", 23, 2, Register.TMA),
    new NamedRegister("tma_hi", 24, 1, half(Register.TMA, 1)),
    new NamedRegister("tma_lo", 23, 1, half(Register.TMA, 0)),
    new NamedRegister("vcc", 25, 2, Register.VCC),
    new NamedRegister("vcc_hi", 26, 1, Register.VCC_HI),
    new NamedRegister("vcc_lo", 25, 1, Register.VCC_LO),
    new NamedRegister("xnack_mask", 27, 2, Register.XNACK_MASK),
    new NamedRegister("xnack_mask_hi", 28, 1, half(Register.XNACK_MASK, 1)),
    new NamedRegister("xnack_mask_lo", 27, 1, half(Register.XNACK_MASK, 0)),
    new NamedRegister("m0", 29, 1, Register.M0),
    new NamedRegister("sgpr_null64", 36, 2, Register.NULL),
    new NamedRegister("sgpr_null128", 36, 4, Register.NULL),
    new NamedRegister("sgpr_null256", 36, 8, Register.NULL),
  };

  private static int half(int pair, int which) {
    return Register.of(Register.SPECIAL, Register.index(pair) + which, 1);
  }

  static @Nullable NamedRegister withName(String name) {
    for (NamedRegister register : ALL) {
      if (register.name.equals(name)) {
        return register;
      }
    }
    return null;
  }

  static @Nullable NamedRegister withPacked(int packed) {
    for (NamedRegister register : ALL) {
      if (register.packed == packed && register.dwords == Register.dwords(packed)) {
        return register;
      }
    }
    return null;
  }

  static @Nullable NamedRegister covering(int firstUnit, int unitCount) {
    for (NamedRegister register : ALL) {
      if (register.firstUnit() == firstUnit && register.unitCount() == unitCount) {
        return register;
      }
    }
    return null;
  }

  static boolean isConstant(int unit) {
    return unit >= RegisterFile.SPECIAL.firstUnit + 2 * FIRST_CONSTANT;
  }

  int firstUnit() {
    return RegisterFile.SPECIAL.firstUnit + 2 * slot;
  }

  int unitCount() {
    return 2 * dwords;
  }

  /** LLVM numbers m0 just before the SGPRs, and the wide nulls just after them. */
  int order() {
    if (packed == Register.M0) {
      return RegisterFile.SGPR.order(0, 1) - 1;
    }
    if (packed == Register.NULL && dwords > 1) {
      return RegisterFile.SGPR.order(RegisterFile.SGPR.count + dwords, 1);
    }
    int position = 0;
    while (!ALL[position].name.equals(name)) {
      position++;
    }
    return position;
  }
}
