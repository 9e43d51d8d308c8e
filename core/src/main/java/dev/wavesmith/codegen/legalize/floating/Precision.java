package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrow;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.splitLongerTo;
import static dev.wavesmith.isa.opcode.Op.G_FPEXT;
import static dev.wavesmith.isa.opcode.Op.G_FPTRUNC;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_FPTRUNC_ROUND;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.machine.build.Types.V2S16;
import static dev.wavesmith.machine.build.Types.V2S32;

import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;

/** Conversions between floating-point types. The GPU goes only one size up or down. */
final class Precision {
  static final RuleSet EXTEND =
      RuleSet.of(G_FPEXT)
          .inOrder(
              legal(types(S64, S32).or(types(S32, S16))),
              narrow(0, q -> S32).when(types(S64, S16)),
              scalarize(0))
          .narrowing((b, mi, index, single) -> Operands.convertResult(b, mi, 0, single, G_FPEXT));

  static final RuleSet TRUNCATE =
      RuleSet.of(G_FPTRUNC)
          .inOrder(
              legal(types(S32, S64).or(types(S16, S32))),
              legal(types(V2S16, V2S32))
                  .orElse(splitLongerTo(0, V2S16))
                  .when(Feature.CVT_PK_F16_F32_INST),
              scalarize(0),
              lower(DoubleToHalf::convert).when(types(S16, S64)));

  static final RuleSet TRUNCATE_WITH_MODE =
      RuleSet.of(G_INTRINSIC_FPTRUNC_ROUND).inOrder(legal(S16, S32), scalarize(0));

  private Precision() {}
}
