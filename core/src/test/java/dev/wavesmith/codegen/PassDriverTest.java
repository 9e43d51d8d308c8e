package dev.wavesmith.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.ModulePass;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.Analysis;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class PassDriverTest {
  private static final String TWO_FUNCTIONS =
      """
      ---
      name: f
      body: |
        bb.0:
          S_ENDPGM 0
      ---
      name: g
      body: |
        bb.0:
          S_ENDPGM 0
      """;

  private final List<String> events = new ArrayList<>();

  private PassDriver.Outcome run(PassOptions options, PassInfo... passes) {
    ReadOptions reading = ReadOptions.of(Target.parse("gfx900"), Dialect.DEFAULT, Limits.DEFAULT);
    return PassDriver.run(
        MirReader.read(Source.of("in.mir", TWO_FUNCTIONS), reading, new HashSet<>()),
        new Pipeline(List.of(passes), false),
        new DriverOptions(Dialect.DEFAULT, 2, options, true, List.of(), List.of()));
  }

  private static PassInfo onFunctions(FunctionPass pass) {
    return PassInfo.of("on-functions", () -> pass);
  }

  private static PassInfo onModule(ModulePass pass) {
    return PassInfo.of("on-module", () -> pass);
  }

  private PassInfo noting(String word) {
    return onFunctions((function, context) -> events.add(word + " " + function.name()));
  }

  @Test
  void aModulePassWaitsForEveryFunction() {
    run(
        PassOptions.NONE,
        noting("a"),
        noting("b"),
        onModule((module, context) -> events.add("module")),
        noting("c"));

    assertThat(events).containsExactly("a f", "b f", "a g", "b g", "module", "c f", "c g");
  }

  @Test
  void aRefusalEndsTheRun() {
    ModulePass refusing =
        (module, context) -> {
          throw new InputError("no");
        };

    assertThat(run(PassOptions.NONE, onModule(refusing), noting("a")).diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("no");
    assertThat(events).isEmpty();
  }

  @Test
  void refusesAFunctionThatLacksWhatAnEnabledPassNeeds() {
    PassFlag<Boolean> flag = PassFlag.ofSwitch("on", false, "");
    PassInfo pass = noting("a").enabledBy(flag).needing(FunctionProperty.LEGALIZED);

    assertThat(run(PassOptions.NONE, pass).diagnostics()).isEmpty();
    assertThat(run(PassOptions.NONE.with(flag, true), pass).diagnostics())
        .extracting(Diagnostic::message)
        .contains("on-functions needs the property legalized, which 'g' lacks");
    assertThat(events).isEmpty();
  }

  @Test
  void anAnalysisIsKeptAsLongAsItHolds() {
    Analysis<Boolean> ofFlow = Analysis.ofControlFlow(function -> events.add("flow"));
    Analysis<Boolean> ofCode = Analysis.ofInstructions(function -> events.add("code"));
    PassInfo asking =
        onFunctions(
            (function, context) -> {
              if (function.name().equals("f")) {
                events.add("ask");
                assertThat(function.analysis(ofFlow) && function.analysis(ofCode)).isTrue();
              }
            });
    PassInfo addingABlock = onFunctions((function, context) -> function.newBlock());

    run(PassOptions.NONE, asking.keeping(ofCode), asking, asking, addingABlock, asking);

    assertThat(String.join(" ", events)).isEqualTo("ask flow code ask ask code ask flow code");
  }
}
