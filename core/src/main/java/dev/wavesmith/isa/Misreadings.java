package dev.wavesmith.isa;

import org.jspecify.annotations.Nullable;

/**
 * The rules for instructions that can be encoded, but that the GPU would not run as written. The
 * assembler and the emitter both apply them. Each method gives null if the instruction is fine.
 */
public final class Misreadings {
  /** The barrier that the workgroups of a cluster share. */
  private static final int CLUSTER_BARRIER = -3;

  private static final int LARGEST_MODE = 0xf;
  private static final int LARGEST_TRAP = 0xff;
  private static final int HIGHEST_PRIORITY = 3;
  private static final int LONGEST_SLEEP = 0x7f;
  private static final int SLEEP_FOREVER = 0x8000;

  /** No hazard lasts so many wait states, so an s_nop from here on can only be meant as a delay. */
  private static final int BEYOND_ANY_HAZARD = 128;

  /** The CDNA manuals give this limit at v_lshl_add_u64. A larger count shifts by nothing. */
  private static final int LONGEST_SHIFT_AND_ADD = 4;

  private final Target target;

  public Misreadings(Target target) {
    this.target = target;
  }

  /** Lists such as neg_lo must have been spread over the sources' modifiers. */
  public @Nullable Misreading in(Instruction instruction) {
    Form form = instruction.form();
    if (form.is(Property.NOT_IN_HARDWARE)) {
      return new Misreading(
          Role.NONE,
          "instruction not supported on this GPU",
          "LLVM 22 encodes it, but " + target.gpu().llvmName() + " does not have it");
    } else if (form.format == Format.SOPP) {
      return inControl(form, instruction.get(Role.SIMM16));
    } else if (form.format.isMemory()) {
      return null;
    }
    Misreading found =
        target.has(Feature.GLOBALLY_ADDRESSABLE_SCRATCH) ? inPrivateAperture(instruction) : null;
    if (found != null) {
      return found;
    } else if (form.is(Property.LONG) || form.is(Property.SDWA)) {
      return inLongForm(instruction);
    }
    return form.format == Format.SOP1 ? inBarrier(instruction) : null;
  }

  private @Nullable Misreading inControl(Form form, long value) {
    if (value >= 0 && value <= HIGHEST_PRIORITY) {
      return null; // Every field holds this much.
    }
    return switch (form.operation()) {
      case "s_nop" -> inNop(value);
      case "s_sleep", "s_monitor_sleep" ->
          inPace(
              target.has(Feature.GFX12_INSTS) ? value & 0xffff & ~SLEEP_FOREVER : value,
              LONGEST_SLEEP,
              "duration");
      case "s_setprio", "s_setprio_inc_wg" -> inPace(value, HIGHEST_PRIORITY, "priority");
      case "s_round_mode", "s_denorm_mode" ->
          (value & ~LARGEST_MODE) == 0
              ? null
              : new Misreading(Role.SIMM16, "the mode does not fit its 4 bits", "use 0 to 15");
      case "s_trap" ->
          (value & ~LARGEST_TRAP) == 0
              ? null
              : new Misreading(
                  Role.SIMM16, "the trap's number does not fit 8 bits", "use 0 to 255");
      default -> null;
    };
  }

  private @Nullable Misreading inNop(long count) {
    int most = target.gpu().longestNop() - 1;
    return (count & ~most) == 0
        ? null
        : new Misreading(
            Role.SIMM16,
            ignoresHighBits("count", count & most),
            "use 0 to " + most + ", and another s_nop for the rest",
            count >= BEYOND_ANY_HAZARD);
  }

  private static @Nullable Misreading inPace(long value, int most, String what) {
    return (value & ~most) == 0
        ? null
        : new Misreading(
            Role.SIMM16, ignoresHighBits(what, value & most), "use 0 to " + most, true);
  }

  private static String ignoresHighBits(String what, long read) {
    return "the GPU ignores the high bits of this " + what + ", and reads " + read;
  }

  /** The CDNA5 manual lists the codes of these two as reserved. */
  private static @Nullable Misreading inPrivateAperture(Instruction instruction) {
    for (int i = 0; i < 3; i++) {
      int register = instruction.register(Role.source(i));
      if (register == Register.SRC_PRIVATE_BASE || register == Register.SRC_PRIVATE_LIMIT) {
        return new Misreading(
            Role.source(i),
            "this GPU has no private aperture",
            "scratch starts at src_flat_scratch_base_lo and src_flat_scratch_base_hi");
      }
    }
    return null;
  }

  /** The CDNA5 manual forbids this, at s_barrier_signal_isfirst. */
  private @Nullable Misreading inBarrier(Instruction instruction) {
    return instruction.get(Role.SRC0) == CLUSTER_BARRIER
            && target.has(Feature.CLUSTERS)
            && instruction.form().operation().startsWith("s_barrier_signal_isfirst")
        ? new Misreading(
            Role.SRC0,
            "s_barrier_signal_isfirst cannot signal the barrier of a cluster",
            "use s_barrier_signal")
        : null;
  }

  private @Nullable Misreading inLongForm(Instruction instruction) {
    Form form = instruction.form();
    if (instruction.get(Role.OMOD) != 0 && form.is(Property.IGNORES_OMOD)) {
      return new Misreading(
          Role.OMOD,
          "the GPU ignores mul and div on an integer or packed result",
          "scale the source with an instruction of its own");
    } else if (form.has(Role.MATRIX_A_SCALE_FMT) && form.has(Role.SRC2)) {
      return inScaleFormats(instruction);
    } else if (form.is(Property.DOT)) {
      return form.choosesSigns() ? inSigns(instruction) : null;
    } else if (form.is(Property.WMMA)) {
      return target.has(Feature.GFX1250_INSTS) && !form.choosesSigns()
          ? inFactors(instruction)
          : null;
    } else if (form.has(Role.SCALE_SEL)) {
      return inScaleSelect(instruction);
    } else if (instruction.get(Role.CLAMP) != 0
        && form.operation().endsWith("_gfx1250")
        && form.operation().contains("fp8")
        && !target.has(Feature.FP8E5M3_INSTS)) {
      return new Misreading(Role.CLAMP, "clamp asks for E5M3 here, which this GPU lacks", null);
    }
    return inShift(instruction);
  }

  private static @Nullable Misreading inShift(Instruction instruction) {
    return instruction.kind(Role.SRC1) >= Instruction.CONSTANT
            && Long.compareUnsigned(instruction.get(Role.SRC1), LONGEST_SHIFT_AND_ADD) > 0
            && instruction.form().operation().equals("v_lshl_add_u64")
        ? new Misreading(
            Role.SRC1,
            "this instruction shifts by at most " + LONGEST_SHIFT_AND_ADD,
            "shift with v_lshlrev_b64 first")
        : null;
  }

  /**
   * Only a factor of 4-bit floats can have another scale format than E8, and two such factors must
   * have the same. The CDNA5 manual lists the pairs with the block scales.
   */
  private static @Nullable Misreading inScaleFormats(Instruction instruction) {
    long a = instruction.get(Role.MATRIX_A_SCALE_FMT);
    long b = instruction.get(Role.MATRIX_B_SCALE_FMT);
    boolean narrowA = MatrixFormats.elementBits(instruction, Role.SRC0) == 4;
    boolean narrowB = MatrixFormats.elementBits(instruction, Role.SRC1) == 4;
    boolean isWrongA = a != 0 && (!narrowA || (narrowB && b == 0));
    return isWrongA || (narrowB ? narrowA && a != b : b != 0)
        ? new Misreading(
            isWrongA ? Role.MATRIX_A_SCALE_FMT : Role.MATRIX_B_SCALE_FMT,
            "invalid matrix and scale format combination",
            narrowA && narrowB
                ? "two 4-bit matrices must have the same scale format"
                : "a 6-bit or 8-bit matrix takes only MATRIX_SCALE_FMT_E8")
        : null;
  }

  /** The CDNA5 manual reserves the bits that negate the factors on other GPUs. */
  private static @Nullable Misreading inFactors(Instruction instruction) {
    long factors = instruction.get(Role.SRC0_MODS) | instruction.get(Role.SRC1_MODS);
    boolean negatesLow = (factors & SourceModifier.NEG) != 0;
    return negatesLow || (factors & SourceModifier.NEG_HI) != 0
        ? new Misreading(
            negatesLow ? Role.NEG_LO : Role.NEG_HI,
            negatesLow ? "invalid neg_lo operand" : "invalid neg_hi operand",
            "this GPU can negate only the addend of a WMMA, with the third entry")
        : null;
  }

  private static @Nullable Misreading inSigns(Instruction instruction) {
    long addend = instruction.get(Role.SRC2_MODS);
    long all = instruction.get(Role.SRC0_MODS) | instruction.get(Role.SRC1_MODS) | addend;
    boolean negatesHigh = (all & SourceModifier.NEG_HI) != 0;
    return negatesHigh || (addend & SourceModifier.NEG) != 0
        ? new Misreading(
            negatesHigh ? Role.NEG_HI : Role.NEG_LO,
            "the result of negating a source of this instruction is undefined",
            "only the first two entries of neg_lo have a meaning: they make the factors signed")
        : null;
  }

  /**
   * One bit of scale_sel picks blocks of 16 values: the fourth for 8-bit sources, else the third.
   */
  private @Nullable Misreading inScaleSelect(Instruction instruction) {
    int blocksOf16 = instruction.form().operation().endsWith("8") ? 8 : 4;
    return (instruction.get(Role.SCALE_SEL) & blocksOf16) != 0
            && !target.has(Feature.BLOCK16_SCALES)
        ? new Misreading(
            Role.SCALE_SEL,
            "this GPU has no scales for blocks of 16 values",
            "use 0 to " + (blocksOf16 - 1))
        : null;
  }
}
