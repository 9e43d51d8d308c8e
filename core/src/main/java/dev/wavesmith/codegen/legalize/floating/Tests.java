package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Conditions.typeIn;
import static dev.wavesmith.codegen.legalize.rule.Conditions.types;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_FCMP;
import static dev.wavesmith.isa.opcode.Op.G_IS_FPCLASS;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S128;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;

/** Comparisons and class tests. */
final class Tests {
  static final RuleSet COMPARE =
      RuleSet.of(G_FCMP)
          .inOrder(
              legal(S1).when(typeIn(1, S32, S64)),
              legal(types(S1, S16)).when(Feature.INSTS_16_BIT),
              legal(S32).when(typeIn(1, S16, S32)).when(Feature.SALU_FLOAT),
              widenNarrowerTo(1, S32),
              scalarize(0))
          .widening(Floats::promote);

  static final RuleSet CLASSIFY =
      RuleSet.of(G_IS_FPCLASS)
          .inOrder(
              legal(S1).when(typeIn(1, S32, S64)),
              legal(types(S1, S16)).when(Feature.INSTS_16_BIT),
              scalarize(0),
              lower(ClassTest::onBits).when(typeIn(1, S16, S32, S64, S128)));

  private Tests() {}
}
