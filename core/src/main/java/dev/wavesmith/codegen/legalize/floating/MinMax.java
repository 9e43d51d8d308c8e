package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.custom;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.padSmallOddVector;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_FCANONICALIZE;
import static dev.wavesmith.isa.opcode.Op.G_FMAXIMUM;
import static dev.wavesmith.isa.opcode.Op.G_FMAXIMUMNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM_IEEE;
import static dev.wavesmith.isa.opcode.Op.G_FMINIMUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINIMUMNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM_IEEE;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;

/** Minimum and maximum. The kinds differ in what they make of NaNs. */
final class MinMax {
  static final RuleSet OF_NUMBERS =
      RuleSet.of(G_FMINNUM, G_FMAXNUM, G_FMINIMUMNUM, G_FMAXIMUMNUM, G_FMINNUM_IEEE, G_FMAXNUM_IEEE)
          .inOrder(
              custom(MinMax::quietSources).on(S32, S64),
              custom(MinMax::quietSources).on(S16).when(Feature.INSTS_16_BIT),
              custom(MinMax::quietSources)
                  .on(V2S16)
                  .orElse(padSmallOddVector(0))
                  .orElse(splitLongerTo(0, V2S16))
                  .when(Feature.VOP3P),
              scalarize(0),
              Floats.promoteHalves())
          .widening(Floats::promote);

  static final RuleSet PROPAGATING_NANS =
      RuleSet.of(G_FMINIMUM, G_FMAXIMUM)
          .inOrder(
              legal(S16, S32, S64, V2S16)
                  .orElse(splitLongerTo(0, V2S16))
                  .orElse(scalarize(0))
                  .when(Feature.IEEE_MINIMUM_MAXIMUM_INSTS),
              lower(MinMax::restoreNans)
                  .on(V2S16)
                  .orElse(splitEvenlyInto(0, V2S16))
                  .when(Feature.VOP3P),
              scalarize(0),
              widenNarrowerTo(0, S32).unless(Feature.VOP3P),
              lower(MinMax::restoreNans).on(S16, S32, S64))
          .widening(Floats::promote);

  private MinMax() {}

  /** The minimum that the instruction computes in the function's mode. */
  static int nativeMinimum(Builder b) {
    return b.function().info().ieee ? G_FMINNUM_IEEE : G_FMINNUM;
  }

  static int nativeMaximum(Builder b) {
    return b.function().info().ieee ? G_FMAXNUM_IEEE : G_FMAXNUM;
  }

  /** In IEEE mode the instructions give a NaN for a signaling one, and ignore only quiet ones. */
  private static void quietSources(Builder b, MachineInstruction mi) {
    if (mi.is(G_FMINNUM_IEEE) || mi.is(G_FMAXNUM_IEEE) || !b.function().info().ieee) {
      return;
    }
    int opcode = mi.is(G_FMINNUM) || mi.is(G_FMINIMUMNUM) ? G_FMINNUM_IEEE : G_FMAXNUM_IEEE;
    Builder f = b.withFlags(mi.flags());
    f.op(opcode, mi.reg(0), quiet(f, mi, mi.reg(1)), quiet(f, mi, mi.reg(2)));
  }

  private static VirtualRegister quiet(Builder f, MachineInstruction mi, VirtualRegister x) {
    return mi.has(InstructionFlag.NO_NANS) || Nans.neverSignals(x)
        ? x
        : f.op(G_FCANONICALIZE, mi.type(0), x);
  }

  private static void restoreNans(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister x = mi.reg(1);
    VirtualRegister y = mi.reg(2);
    VirtualRegister result = b.op(mi.is(G_FMINIMUM) ? G_FMINNUM_IEEE : G_FMAXNUM_IEEE, type, x, y);
    if (!mi.has(InstructionFlag.NO_NANS) && mayMeetNan(b, x, y)) {
      VirtualRegister ordered = b.compare(Predicate.FLOAT_ORD, type.withElement(S1), x, y);
      result = b.select(type, ordered, result, b.floatConstant(type, Double.NaN));
    }
    b.copy(mi.reg(0), result);
  }

  /** llc 22 asks the wrong way round about the second source, and so can lose its NaN. */
  private static boolean mayMeetNan(Builder b, VirtualRegister x, VirtualRegister y) {
    return !Nans.isNever(x) || Nans.isNever(y) != b.has(NEWER_LOWERINGS);
  }
}
