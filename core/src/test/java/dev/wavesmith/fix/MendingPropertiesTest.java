package dev.wavesmith.fix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.check.Checks;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Program;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.rules.wait.CounterSimulation;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.jspecify.annotations.Nullable;

class MendingPropertiesTest {
  private static final String TIMING = "(?m)^ *(s_wait|s_nop|v_nop|s_mov_b32 null).*\n";

  private static final Host NO_FILES =
      new Host() {
        @Override
        public @Nullable File find(String name, String includer) {
          return null;
        }

        @Override
        public void print(String line) {}
      };
  private static final Options OPTIONS =
      new Options(Dialect.DEFAULT, Limits.DEFAULT, Strictness.STRICT, 6, Map.of(), NO_FILES, false);

  @Provide
  Arbitrary<Target> targets() {
    return Arbitraries.of("gfx803", "gfx900", "gfx942", "gfx1010", "gfx1100", "gfx1200")
        .map(Target::parse);
  }

  @Property(tries = 200, seed = "7")
  void oneRunMendsAllAndTouchesOnlyTiming(@ForAll("targets") Target target, @ForAll long seed) {
    String text = join(RandomSource.lines(target, seed));
    String mended = mend(text, target);
    Statistics.collect(!mended.equals(text));
    Statistics.coverage(changed -> changed.check(true).percentage(share -> share > 70));

    assertThat(Checks.USUAL.of(assemble(mended, target))).noneMatch(Finding::isError);
    assertThat(mend(mended, target)).isEqualTo(mended);
    assertThat(mended.replaceAll(TIMING, "")).isEqualTo(text.replaceAll(TIMING, ""));
  }

  /** The simulation also faults a load that overwrites an earlier one in order, which is safe. */
  @Property(tries = 200, seed = "7")
  void theSimulationFindsNoReadInFlight(@ForAll("targets") Target target, @ForAll long seed) {
    Program program = assemble(mend(join(RandomSource.lines(target, seed)), target), target);
    boolean overwritesInOrder =
        Checks.USUAL.of(program).stream()
            .anyMatch(finding -> finding.rule().name().equals("overwrite-in-order"));
    Statistics.collect(overwritesInOrder);
    Statistics.coverage(skipped -> skipped.check(false).percentage(share -> share > 30));

    if (!overwritesInOrder) {
      MachineFunction function = new Lifter(program).lift(program.routines().get(0)).function();
      assertThat(CounterSimulation.findFault(function, seed, 5)).isNull();
    }
  }

  @Property(tries = 100, seed = "7")
  void numbersEndUpWhereLabelsDo(@ForAll("targets") Target target, @ForAll long seed) {
    List<String> lines = RandomSource.lines(target, seed);
    String withLabels = join(lines);
    Layout layout = new Layout(assemble(withLabels, target));
    Iterator<Item> branches =
        layout.items().stream().filter(item -> item.is("s_cbranch_execz")).iterator();
    List<String> numbered = new ArrayList<>();
    for (String line : lines) {
      boolean isBranch = line.contains("s_cbranch_execz");
      numbered.add(
          isBranch ? "  s_cbranch_execz " + (short) layout.immediate(branches.next()) : line);
    }

    assertThat(code(mend(join(numbered), target), target))
        .isEqualTo(code(mend(withLabels, target), target));
  }

  private static byte[] code(String text, Target target) {
    Program program = assemble(text, target);
    return program.file().bytes(program.routines().get(0).code().section());
  }

  private static String join(List<String> lines) {
    return String.join("\n", lines) + "\n";
  }

  private static String mend(String text, Target target) {
    Host.File file = new Host.File("k.s", text.getBytes(UTF_8));
    Mended mended = Mender.mend(file, target, OPTIONS, Scope.USUAL);
    assertThat(mended.diagnostics()).as(text).isEmpty();
    return new String(mended.changes().get(0).after(), UTF_8);
  }

  private static Program assemble(String text, Target target) {
    return Objects.requireNonNull(
        Program.assemble(Source.of("k.s", text), target, OPTIONS, new Diagnostics()));
  }
}
