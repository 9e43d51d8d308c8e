package dev.wavesmith.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RehearsalTest {
  /** Nobody sees a rehearsal fail, and one that stops early only makes llc slower. */
  @ParameterizedTest
  @ValueSource(strings = {"gfx700", "gfx803", "gfx942", "gfx1030", "gfx1100", "gfx1201", "gfx1250"})
  void getsThroughEachPipeline(String gpu) {
    ReadOptions reading = ReadOptions.of(Target.parse(gpu), Dialect.DEFAULT, Limits.DEFAULT);
    DriverOptions options =
        new DriverOptions(Dialect.DEFAULT, 2, PassOptions.NONE, false, List.of(), List.of());
    Pipeline late = Pipeline.between(new Pipeline.Point("si-post-ra-bundler", false), null);
    for (Pipeline pipeline : List.of(late, Pipeline.of(List.of("legalizer")))) {
      assertThat(new Rehearsal(reading, pipeline, options).call().all()).isEmpty();
    }
  }
}
