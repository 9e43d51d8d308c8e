package dev.wavesmith.asm.instruction;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;

/**
 * The rules for lines that LLVM 22 encodes as written, but that the GPU would not run as written.
 * Where the line has another encoding that does what it says, it gets that one.
 */
final class MeaningChecks {
  /** The barrier that the workgroups of a cluster share. */
  private static final int CLUSTER_BARRIER = -3;

  private static final int LARGEST_MODE = 0xf;
  private static final int LARGEST_TRAP = 0xff;

  /** The CDNA manuals give this limit at v_lshl_add_u64. A larger count shifts by nothing. */
  private static final int LONGEST_SHIFT_AND_ADD = 4;

  /** The entries of neg_lo and neg_hi for the two factors of a product. */
  private static final int FACTORS = 0b11;

  private final Target target;
  private final ConstantChecks constants;

  MeaningChecks(Target target) {
    this.target = target;
    constants = new ConstantChecks(target);
  }

  void check(BoundInstruction bound) {
    Form form = bound.form();
    if (form.is(Property.NOT_IN_HARDWARE)) {
      throw bound.error(
          Role.NONE,
          "instruction not supported on this GPU",
          "LLVM 22 assembles it, but " + target.gpu().llvmName() + " does not have it");
    } else if (form.format == Format.SOPP) {
      checkControl(bound);
    } else if (!form.format.isMemory()) {
      constants.check(bound);
      if (target.has(Feature.GLOBALLY_ADDRESSABLE_SCRATCH)) {
        checkNoPrivateAperture(bound);
      }
      if (form.is(Property.LONG) || form.is(Property.SDWA)) {
        LostModifierChecks.check(bound);
        checkModifiers(bound);
        checkShift(bound);
      } else if (form.format == Format.SOP1) {
        checkBarrier(bound);
        checkMessage(bound);
      }
    }
  }

  private void checkControl(BoundInstruction bound) {
    long value = bound.instruction.get(Role.SIMM16);
    int longestNop = target.gpu().longestNop();
    switch (value >= 0 && value < Math.min(longestNop, LARGEST_MODE)
        ? ""
        : bound.form().operation()) {
      case "s_nop" -> {
        // Only check and fix ask for provenance. They count what the GPU counts, and report this.
        if ((value < 0 || value >= longestNop) && bound.parser.provenance == null) {
          throw bound.error(
              Role.SIMM16,
              "the GPU ignores the high bits of this count, and reads "
                  + (value & (longestNop - 1)),
              "use 0 to " + (longestNop - 1) + ", and another s_nop for the rest");
        }
      }
      case "s_round_mode", "s_denorm_mode" -> {
        if ((value & ~LARGEST_MODE) != 0) {
          throw bound.error(Role.SIMM16, "the mode does not fit its 4 bits", "use 0 to 15");
        }
      }
      case "s_trap" -> {
        if ((value & ~LARGEST_TRAP) != 0) {
          throw bound.error(Role.SIMM16, "the trap's number does not fit 8 bits", "use 0 to 255");
        }
      }
      default -> {}
    }
  }

  /** The CDNA5 manual lists the codes of these two as reserved. */
  private static void checkNoPrivateAperture(BoundInstruction bound) {
    for (int i = 0; i < 3; i++) {
      int register = bound.instruction.register(Role.source(i));
      if (register == Register.SRC_PRIVATE_BASE || register == Register.SRC_PRIVATE_LIMIT) {
        throw bound.error(
            Role.source(i),
            "this GPU has no private aperture",
            "scratch starts at src_flat_scratch_base_lo and src_flat_scratch_base_hi");
      }
    }
  }

  private static void checkShift(BoundInstruction bound) {
    if (bound.instruction.kind(Role.SRC1) >= Instruction.CONSTANT
        && bound.form().operation().equals("v_lshl_add_u64")
        && Long.compareUnsigned(bound.instruction.get(Role.SRC1), LONGEST_SHIFT_AND_ADD) > 0) {
      throw bound.error(
          Role.SRC1,
          "this instruction shifts by at most " + LONGEST_SHIFT_AND_ADD,
          "shift with v_lshlrev_b64 first");
    }
  }

  /** A message that returns a value is named in the 8 bits of a source. */
  private static void checkMessage(BoundInstruction bound) {
    Slot slot = bound.form().slot(Role.SRC0);
    if (slot != null
        && slot.syntax == Syntax.SENDMSG
        && (bound.instruction.get(Role.SRC0) & ~bound.form().encodedBits(Role.SRC0)) != 0) {
      throw bound.error(Role.SRC0, "the message does not fit its 8 bits", "use 0 to 255");
    }
  }

  /** The CDNA5 manual forbids this, at s_barrier_signal_isfirst. */
  private void checkBarrier(BoundInstruction bound) {
    if (bound.instruction.get(Role.SRC0) == CLUSTER_BARRIER
        && target.has(Feature.CLUSTERS)
        && bound.form().operation().startsWith("s_barrier_signal_isfirst")) {
      throw bound.error(
          Role.SRC0,
          "s_barrier_signal_isfirst cannot signal the barrier of a cluster",
          "use s_barrier_signal");
    }
  }

  private void checkModifiers(BoundInstruction bound) {
    Form form = bound.form();
    if (form.has(Role.MATRIX_A_SCALE_FMT) && form.has(Role.SRC2)) {
      MatrixChecks.checkScaleFormats(bound);
    } else if (form.is(Property.DOT) && form.operation().contains("_iu")) {
      checkSigns(bound);
    } else if (form.is(Property.WMMA) && !form.operation().contains("_iu")) {
      checkFactors(bound);
    } else if (form.has(Role.SCALE_SEL)) {
      checkScaleSelect(bound);
    } else if (bound.instruction.get(Role.CLAMP) != 0
        && form.operation().endsWith("_gfx1250")
        && form.operation().contains("fp8")
        && !target.has(Feature.FP8E5M3_INSTS)) {
      throw bound.error(Role.CLAMP, "clamp asks for E5M3 here, which this GPU lacks", null);
    }
  }

  /** The CDNA5 manual reserves the bits that negate the factors on other GPUs. */
  private void checkFactors(BoundInstruction bound) {
    boolean negatesLow = (bound.instruction.get(Role.NEG_LO) & FACTORS) != 0;
    if (target.has(Feature.GFX1250_INSTS)
        && (negatesLow || (bound.instruction.get(Role.NEG_HI) & FACTORS) != 0)) {
      throw bound.error(
          negatesLow ? Role.NEG_LO : Role.NEG_HI,
          "invalid " + (negatesLow ? "neg_lo" : "neg_hi") + " operand",
          "this GPU can negate only the addend of a WMMA, with the third entry");
    }
  }

  /** In these dot products neg_lo says which factors are signed, and nothing can be negated. */
  private static void checkSigns(BoundInstruction bound) {
    Instruction instruction = bound.instruction;
    if (instruction.get(Role.NEG_HI) != 0 || instruction.get(Role.NEG_LO) > FACTORS) {
      throw bound.error(
          instruction.get(Role.NEG_HI) != 0 ? Role.NEG_HI : Role.NEG_LO,
          "the result of negating a source of this instruction is undefined",
          "only the first two entries of neg_lo have a meaning: they make the factors signed");
    } else if (bound.written(Role.NEG_LO) == null && !bound.wroteSuffix()) {
      // The line has the older name, such as v_dot4_i32_i8, whose factors are both signed.
      for (Role modifiers : new Role[] {Role.SRC0_MODS, Role.SRC1_MODS}) {
        instruction.set(modifiers, instruction.get(modifiers) | SourceModifier.NEG);
      }
    }
  }

  /**
   * One bit of scale_sel picks blocks of 16 values: the fourth for 8-bit sources, else the third.
   */
  private void checkScaleSelect(BoundInstruction bound) {
    int blocksOf16 = bound.form().operation().endsWith("8") ? 8 : 4;
    if ((bound.instruction.get(Role.SCALE_SEL) & blocksOf16) != 0
        && !target.has(Feature.BLOCK16_SCALES)) {
      throw bound.error(
          Role.SCALE_SEL,
          "this GPU has no scales for blocks of 16 values",
          "use 0 to " + (blocksOf16 - 1));
    }
  }
}
