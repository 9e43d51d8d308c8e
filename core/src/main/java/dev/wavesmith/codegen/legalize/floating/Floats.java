package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_FPEXT;
import static dev.wavesmith.isa.opcode.Op.G_FPTRUNC;
import static dev.wavesmith.machine.LowLevelType.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.Rule;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;

/** What the floating-point families share. */
final class Floats {
  private Floats() {}

  /** The rule that takes halves to single precision on a GPU that cannot compute with them. */
  static Rule promoteHalves() {
    return widenNarrowerTo(0, S32).unless(Feature.INSTS_16_BIT);
  }

  /** Extends the sources that have the type with this index, and rounds such a result back. */
  static void promote(Builder b, MachineInstruction mi, int typeIndex, LowLevelType wide) {
    // A second rounding would raise exceptions of its own.
    Unsupported.unless(!mi.has(Trait.FP_EXCEPTION));
    Opcode opcode = mi.opcode();
    for (int i = opcode.defCount(); i < opcode.operandCount(); i++) {
      if (opcode.operand(i).typeIndex() == typeIndex) {
        Operands.convertSource(b, mi, i, wide, G_FPEXT);
      }
    }
    if (typeIndex == 0) {
      Operands.convertResult(b, mi, 0, wide, G_FPTRUNC);
    }
  }

  /** The first rules for a function that an intrinsic computes: they settle halves. */
  static RuleSet transcendental(int opcode, int intrinsic) {
    return RuleSet.of(opcode)
        .inOrder(
            legal(S16).when(Feature.INSTS_16_BIT),
            lower((b, mi) -> inSinglePrecision(intrinsic, b, mi)).on(S16));
  }

  /** An intrinsic's single-precision result, rounded to the half that the instruction gives. */
  private static void inSinglePrecision(int intrinsic, Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    f.fptrunc(mi.reg(0), f.intrinsic(intrinsic, S32, f.fpext(S32, mi.reg(1))));
  }

  static boolean mayApproximate(MachineInstruction mi) {
    return mi.has(InstructionFlag.APPROXIMATE_FUNCTIONS);
  }

  /** A single-precision value cut to 12 bits, so that the product of two such is exact. */
  static VirtualRegister upperPart(Builder b, VirtualRegister x) {
    return b.and(S32, x, b.constant(S32, 0xfffff000));
  }

  /**
   * A builder for the steps of an expansion, with the instruction's flags. A step may meet a NaN or
   * an infinity that neither the sources nor the result have, so those promises are not passed on.
   */
  static Builder steps(Builder b, MachineInstruction mi) {
    return b.withFlags(flagsOfSteps(b, mi));
  }

  private static int flagsOfSteps(Builder b, MachineInstruction mi) {
    int promises = InstructionFlag.NO_NANS.bit() | InstructionFlag.NO_INFS.bit();
    return b.has(NEWER_LOWERINGS) ? mi.flags() & ~promises : mi.flags();
  }

  /** A builder for steps that track rounding errors, which fusing them would upset. */
  static Builder unfused(Builder b, MachineInstruction mi) {
    return b.withFlags(flagsOfSteps(b, mi) & ~InstructionFlag.CONTRACT.bit());
  }

  /** A product and a sum, each rounded. */
  static VirtualRegister multiplyAdd(
      Builder f, Destination result, VirtualRegister x, VirtualRegister y, VirtualRegister z) {
    return f.fadd(result, f.fmul(result.genericType(), x, y), z);
  }

  /** One of two constants. */
  static VirtualRegister choose(
      Builder f, Destination result, VirtualRegister condition, double ifTrue, double ifFalse) {
    LowLevelType type = result.genericType();
    return f.select(
        result, condition, f.floatConstant(type, ifTrue), f.floatConstant(type, ifFalse));
  }
}
