package dev.wavesmith.isa;

/** The registers that a target has, and the codes that stand for them in an instruction. */
public final class RegisterCodes {
  /** Bits of a vector register's code, above its number. */
  static final int VECTOR = 0x100;

  static final int ACCUMULATOR = 0x200;
  static final int HIGH_HALF = 0x400;

  private static final int MOST_SGPRS = 106;
  private static final int LAST_TTMP = 123;

  private final Target target;
  private final int firstTtmp;
  private final int flatScratch;
  private final int m0;
  private final int nullCode;

  public RegisterCodes(Target target) {
    this.target = target;
    firstTtmp = LAST_TTMP + 1 - target.gpu().trapTemporaries();
    flatScratch = target.gpu().flatScratchCode();
    m0 = target.gpu().m0Code();
    nullCode = m0 ^ 1;
  }

  /** The number of SGPRs that an instruction can name. */
  public int sgprCount() {
    return target.has(Feature.FIXED_SGPR_ALLOCATION) ? MOST_SGPRS : flatScratch;
  }

  public int ttmpCount() {
    return LAST_TTMP + 1 - firstTtmp;
  }

  /** The multiple of registers at which a run of scalar registers must start. */
  public static int scalarAlignment(int dwords) {
    return dwords > 2 ? 4 : dwords;
  }

  public boolean exists(int register) {
    int file = Register.file(register);
    int index = Register.index(register);
    if (file != Register.SPECIAL) {
      int count = file == Register.SGPR ? sgprCount() : file == Register.TTMP ? ttmpCount() : 256;
      // Where the mode register extends VGPR numbers, a run may go on past v255.
      boolean mayRunOn = file == Register.VGPR && target.has(Feature.VGPRS_1024_ADDRESSABLE);
      return index + (mayRunOn ? 1 : Register.dwords(register)) <= count;
    }
    if (Register.overlap(register, Register.FLAT_SCRATCH)) {
      return target.has(Feature.FLAT_SCRATCH_REGISTER);
    } else if (Register.overlap(register, Register.XNACK_MASK)) {
      return target.has(Feature.XNACK_SUPPORT) && target.has(Feature.XNACK_MASK_REGISTER);
    } else if (Register.overlap(register, Register.TBA)
        || Register.overlap(register, Register.TMA)) {
      return target.has(Feature.TRAP_BASE_REGISTERS);
    } else if (Register.isAperture(register)) {
      return target.has(Feature.APERTURE_OPERANDS);
    }
    return switch (register) {
      case Register.NULL -> target.has(Feature.NULL_REGISTER);
      case Register.SRC_POPS_EXITING_WAVE_ID -> target.has(Feature.POPS_REGISTER);
      case Register.SRC_VCCZ, Register.SRC_EXECZ -> target.has(Feature.ZERO_FLAG_OPERANDS);
      case Register.SRC_FLAT_SCRATCH_BASE_LO, Register.SRC_FLAT_SCRATCH_BASE_HI ->
          target.has(Feature.GLOBALLY_ADDRESSABLE_SCRATCH);
      default -> true;
    };
  }

  public int code(int register) {
    int file = Register.file(register);
    int index = Register.index(register);
    if (file == Register.VGPR) {
      return VECTOR | (index & 0xff) | (Register.isHighHalf(register) ? HIGH_HALF : 0);
    } else if (file == Register.SGPR) {
      return index;
    } else if (file == Register.AGPR) {
      return ACCUMULATOR | VECTOR | index;
    } else if (file == Register.TTMP) {
      return firstTtmp + index;
    } else if (register == Register.M0 || register == Register.NULL) {
      return register == Register.M0 ? m0 : nullCode;
    }
    int base = Register.index(Register.FLAT_SCRATCH);
    return index < base + 2 ? flatScratch + index - base : index;
  }

  /**
   * The run of scalar registers that a code stands for, or {@link Register#NONE}. Like the
   * hardware, this ignores the low bits of a run that is not aligned.
   */
  public int scalar(int code, int dwords) {
    boolean isTtmp = code >= firstTtmp && code <= LAST_TTMP;
    if (isTtmp && dwords == 3) {
      return scalar(code, 8); // LLVM has no run of three trap temporaries, and shows eight.
    } else if (code < sgprCount() || isTtmp) {
      int index = (isTtmp ? code - firstTtmp : code) & -scalarAlignment(dwords);
      return index + dwords > (isTtmp ? 16 : MOST_SGPRS)
          ? Register.NONE
          : Register.of(isTtmp ? Register.TTMP : Register.SGPR, index, dwords);
    } else if (code == nullCode) {
      return dwords <= 4 || dwords % 4 == 0 ? Register.NULL : Register.NONE;
    } else if (code == m0) {
      return dwords == 1 ? Register.M0 : Register.NONE;
    } else if (code < InlineConstants.ZERO) {
      int index =
          code < flatScratch + 2
              ? Register.index(Register.FLAT_SCRATCH) + code - flatScratch
              : code;
      return dwords > 2 || code % dwords != 0
          ? Register.NONE
          : Register.of(Register.SPECIAL, index, dwords);
    }
    int source = Register.of(Register.SPECIAL, code, 1);
    boolean anyWidth =
        Register.actsAsConstant(source) || source == Register.SRC_FLAT_SCRATCH_BASE_LO;
    boolean named =
        anyWidth || source == Register.LDS_DIRECT || source == Register.SRC_FLAT_SCRATCH_BASE_HI;
    boolean unassigned =
        code > InlineConstants.INVERSE_TWO_PI && code < Register.index(Register.SRC_VCCZ);
    return named && !unassigned && !InlineConstants.isCode(code) && dwords <= (anyWidth ? 2 : 1)
        ? source
        : Register.NONE;
  }
}
