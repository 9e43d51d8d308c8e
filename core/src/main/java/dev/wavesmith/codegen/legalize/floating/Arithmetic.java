package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitEvenlyInto;
import static dev.wavesmith.codegen.legalize.rule.Rules.widen;
import static dev.wavesmith.isa.opcode.Op.G_FADD;
import static dev.wavesmith.isa.opcode.Op.G_FCANONICALIZE;
import static dev.wavesmith.isa.opcode.Op.G_FMA;
import static dev.wavesmith.isa.opcode.Op.G_FMAD;
import static dev.wavesmith.isa.opcode.Op.G_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_FSUB;
import static dev.wavesmith.isa.opcode.Op.G_STRICT_FADD;
import static dev.wavesmith.isa.opcode.Op.G_STRICT_FMA;
import static dev.wavesmith.isa.opcode.Op.G_STRICT_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_STRICT_FSUB;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.machine.build.Types.V2S32;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.Query;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineInstruction;

/** Sums and products. */
final class Arithmetic {
  static final RuleSet NATIVE =
      RuleSet.of(G_FADD, G_FMUL, G_FMA, G_FCANONICALIZE, G_STRICT_FADD, G_STRICT_FMUL, G_STRICT_FMA)
          .inOrder(
              legal(S32, S64),
              legal(S16).when(Feature.INSTS_16_BIT),
              legal(V2S16).orElse(splitEvenlyInto(0, V2S16)).when(Feature.VOP3P),
              legal(V2S32).orElse(splitEvenlyInto(0, V2S32)).when(Feature.PACKED_FP32_OPS),
              scalarize(0),
              // The sum of a half and a product of two would be rounded twice in single precision.
              widen(0, q -> S64).on(S16).when(q -> q.opcode() == G_FMA).when(NEWER_LOWERINGS),
              Floats.promoteHalves())
          .widening(Floats::promote);

  static final RuleSet DIFFERENCE =
      RuleSet.of(G_FSUB, G_STRICT_FSUB)
          .inOrder(
              legal(S32),
              legal(S16).when(Feature.INSTS_16_BIT),
              lower(Arithmetic::addNegated).on(S16, S64, V2S16),
              scalarize(0));

  /** The instructions for it always flush denormals. */
  static final RuleSet UNFUSED_MULTIPLY_ADD =
      RuleSet.of(G_FMAD)
          .inOrder(
              legal(S32).when(Feature.MAD_MAC_F32_INSTS).when(Arithmetic::flushesSingles),
              legal(S16)
                  .when(Feature.INSTS_16_BIT)
                  .unless(Feature.GFX10_INSTS)
                  .when(Arithmetic::flushesHalves),
              scalarize(0),
              lower(
                  (b, mi) ->
                      Floats.multiplyAdd(
                          b.withFlags(mi.flags()), mi.reg(0), mi.reg(1), mi.reg(2), mi.reg(3))));

  private Arithmetic() {}

  private static boolean flushesSingles(Query q) {
    FunctionInfo mode = q.function().info();
    return !mode.fp32InputDenormals && !mode.fp32OutputDenormals;
  }

  private static boolean flushesHalves(Query q) {
    FunctionInfo mode = q.function().info();
    return !mode.fp64Fp16InputDenormals && !mode.fp64Fp16OutputDenormals;
  }

  private static void addNegated(Builder b, MachineInstruction mi) {
    b.withFlags(mi.flags())
        .op(
            mi.is(G_FSUB) ? G_FADD : G_STRICT_FADD,
            mi.reg(0),
            mi.reg(1),
            b.fneg(mi.type(0), mi.reg(2)));
  }
}
