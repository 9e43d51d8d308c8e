package dev.wavesmith.codegen.legalize;

import static dev.wavesmith.codegen.legalize.rule.Rules.custom;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.widen;
import static dev.wavesmith.machine.build.Types.S32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.codegen.legalize.rule.Rule;
import dev.wavesmith.codegen.legalize.rule.RuleBook;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The engine ends whatever its rules do. */
class TerminationTest {
  private static final String MIR =
      """
      ---
      name: sum
      body: |
        bb.0:
          %0:_(s32) = COPY $vgpr0
          %1:_(s32) = G_ADD %0, %0
          $vgpr0 = COPY %1
      ...
      """;

  @Test
  void aLoweringThatDoesNothingIsAnError() {
    assertRefused(lower((b, mi) -> {}), "makes no progress");
  }

  @Test
  void aCustomActionThatDoesNothingMeansLegal() {
    assertThat(legalize(custom((b, mi) -> {}))).isNull();
  }

  @Test
  void aStepToTheSameTypeLeavesTheInstructionIllegal() {
    assertThat(legalize(widen(0, q -> S32))).hasToString("G_ADD [%1, %0, %0]");
  }

  @Test
  void rebuildingTheSameInstructionIsAnError() {
    assertRefused(
        lower((b, mi) -> b.withFlags(mi.flags() ^ 1).add(mi.reg(0), mi.reg(1), mi.reg(2))),
        "in circles");
  }

  @Test
  void editingForEverIsAnError() {
    assertRefused(custom((b, mi) -> b.edit(mi)), "in circles");
  }

  private static void assertRefused(Rule rule, String reason) {
    assertThatThrownBy(() -> legalize(rule))
        .isInstanceOfSatisfying(
            InputError.class,
            error -> assertThat(error.diagnostic().message()).contains(reason, "G_ADD"));
  }

  private static @Nullable MachineInstruction legalize(Rule rule) {
    ReadOptions options = ReadOptions.of(Target.parse("gfx900"), Dialect.DEFAULT, Limits.DEFAULT);
    Source source = Source.of("sum.mir", MIR.getBytes(StandardCharsets.UTF_8));
    MachineFunction function = MirReader.read(source, options, new HashSet<>()).functions().get(0);
    RuleSet rules = RuleSet.of(Op.G_ADD).inOrder(rule).widening((b, mi, index, type) -> b.edit(mi));
    PassContext context = new PassContext(Dialect.DEFAULT, 2, PassOptions.NONE, new Diagnostics());
    return new Legalization(function, context, new RuleBook(List.of(List.of(rules)))).run();
  }
}
