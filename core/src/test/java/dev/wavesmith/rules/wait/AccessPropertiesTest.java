package dev.wavesmith.rules.wait;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.late.waits.InsertWaits;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.fix.Mended;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/** Holds {@code fix} and the pass against the simulation, on programs with every kind of access. */
class AccessPropertiesTest {
  private static final int PATHS = 8;

  @Provide
  Arbitrary<String> gpus() {
    return Arbitraries.of(RandomAccesses.GPUS);
  }

  /** The simulation reads lifted code, so this also shows that lifting tells it the truth. */
  @Example
  void theSimulationCountsEachKindWhereTheManualsDo() {
    for (String gpu : RandomAccesses.GPUS) {
      for (RandomAccesses.Kind kind : RandomAccesses.kinds(gpu)) {
        String text = RandomAccesses.fill(kind.text(), new Random(1));
        MachineFunction function = RandomAccesses.lift(text + "s_endpgm\n", gpu);
        assertThat(CounterSimulation.countersOf(function.entry().iterator().next()))
            .as(gpu + ": " + text)
            .isEqualTo(kind.counters());
      }
    }
  }

  @Example
  void theKindsStartEveryEventOfTheModel() {
    Set<Event> missing = EnumSet.complementOf(EnumSet.of(Event.BEFORE_EXEC_WRITE));
    for (String gpu : RandomAccesses.GPUS) {
      StringBuilder text = new StringBuilder();
      RandomAccesses.kinds(gpu)
          .forEach(kind -> text.append(RandomAccesses.fill(kind.text(), new Random(1))));
      MachineFunction function = RandomAccesses.lift(text + "s_endpgm\n", gpu);
      WaitModel model = WaitModel.ofHardware(function, true);
      for (MachineInstruction instruction : function.entry()) {
        missing.removeIf(event -> (model.eventsOf(instruction) & event.bit) != 0);
      }
    }
    assertThat(missing).isEmpty();
  }

  /**
   * The checker may know an order between kinds that the pass does not rely on. Within one kind
   * there is no such excuse: whatever it lets pass, the pass must not want to wait for.
   */
  @Example
  void withOneKindInFlightTheCheckerAsksForWhatThePassDoes() {
    Set<String> differences = new TreeSet<>();
    for (String gpu : RandomAccesses.GPUS) {
      for (RandomAccesses.Kind kind : RandomAccesses.kinds(gpu)) {
        if (!kind.counters().isEmpty() && !viewsAgree(kind, gpu)) {
          differences.add(gpu + " " + kind.text());
        }
      }
    }
    // The pass waits straight after an ordered count without asking the model. Up to GFX8, the
    // checker takes a wait that is written to say that a flat access goes to memory.
    assertThat(differences).allMatch(kind -> kind.matches(".* ds_ordered_.*|gfx[78].. flat_.*"));
  }

  private static boolean viewsAgree(RandomAccesses.Kind kind, String gpu) {
    MachineFunction function = RandomAccesses.lift(RandomAccesses.repeated(kind, gpu), gpu);
    return firmest(WaitModel.ofHardware(function, false))
        .equals(firmest(WaitModel.ofCompiler(function, Dialect.DEFAULT, false)));
  }

  /** The lowest count that each instruction needs of each counter, for a register. */
  private static Map<List<Object>, Integer> firmest(WaitModel model) {
    Map<List<Object>, Integer> counts = new HashMap<>();
    for (Need need : MissingWaits.in(model, true)) {
      if (need.register() != null) {
        counts.merge(List.of(need.instruction(), need.counter()), need.count(), Math::min);
      }
    }
    return counts;
  }

  @Property(tries = 600, seed = "13")
  void whateverFixWritesSatisfiesTheSimulation(@ForAll("gpus") String gpu, @ForAll long seed) {
    String text = RandomAccesses.program(gpu, seed);
    Statistics.collect(fault(text, gpu, seed) != null);
    Statistics.coverage(faulty -> faulty.check(true).percentage(share -> share > 60));

    Mended mended = RandomAccesses.mend(text, gpu);

    assertThat(mended.diagnostics()).as(text).noneMatch(Diagnostic::isError);
    String after = new String(mended.changes().get(0).after(), UTF_8);
    assertThat(fault(after, gpu, seed)).as(gpu + ":\n" + after).isNull();
  }

  @Property(tries = 400, seed = "13")
  void whateverThePassWritesSatisfiesTheSimulation(@ForAll("gpus") String gpu, @ForAll long seed) {
    String text = RandomAccesses.program(gpu, seed);
    MachineFunction function = RandomAccesses.lift(text, gpu);
    Statistics.collect(CounterSimulation.findFault(function, seed, PATHS) != null);
    Statistics.coverage(faulty -> faulty.check(true).percentage(share -> share > 60));

    PassOptions flags = PassOptions.NONE.with(InsertWaits.EXPERT_MODE, text.contains("s_setreg"));
    new InsertWaits().run(function, new PassContext(Dialect.DEFAULT, 2, flags, new Diagnostics()));

    assertThat(CounterSimulation.findFault(function, seed, PATHS)).as(gpu + ":\n" + text).isNull();
  }

  /** Each case is at fault with the first wait in place of its mark, and right with the second. */
  @Example
  void theSimulationTellsAWaitThatIsTooWeakFromOneThatIsEnough() {
    String expert = "s_setreg_imm32_b32 hwreg(26, 0, 2), 2; ";
    String fill = "global_load_async_to_lds_b32 v1, v[8:9], off; ";
    for (List<String> row :
        List.of(
            List.of(
                "gfx942",
                "global_load_dword v1, v[8:9], off; flat_load_dword v2, v[8:9]; ?; v_mov_b32 v3, v1",
                "s_waitcnt vmcnt(1)",
                "s_waitcnt vmcnt(0)"),
            List.of(
                "gfx1030",
                "global_load_dword v1, v[8:9], off; flat_load_dword v2, v[8:9]; ?; v_mov_b32 v3, v1",
                "s_waitcnt vmcnt(2)",
                "s_waitcnt vmcnt(1)"),
            List.of(
                "gfx1100",
                "global_load_b32 v1, v[8:9], off; ?; flat_load_b32 v1, v[8:9]",
                "s_waitcnt lgkmcnt(0)",
                "s_waitcnt vmcnt(0)"),
            List.of(
                "gfx1100",
                "s_sendmsg_rtn_b32 s0, 128; s_sendmsg 1; ?; s_mov_b32 s1, s0",
                "s_waitcnt lgkmcnt(1)",
                "s_waitcnt lgkmcnt(0)"),
            List.of(
                "gfx1030",
                "exp prim v1, off, off, off; exp mrt0 v2, off, off, off; ?; v_mov_b32 v1, 0",
                "s_waitcnt expcnt(1)",
                "s_waitcnt expcnt(0)"),
            List.of(
                "gfx1200",
                expert + "v_mov_b32 v2, v1; v_mov_b32 v3, 0; ?; ds_load_b32 v1, v8",
                "s_wait_alu depctr_va_vdst(2)",
                "s_wait_alu depctr_va_vdst(1)"),
            List.of(
                "gfx1250",
                expert + fill + "?; v_mov_b32 v8, 0",
                "s_wait_dscnt 0",
                "s_wait_alu depctr_vm_vsrc(0)"),
            List.of(
                "gfx1250",
                "global_store_b32 v[8:9], v1, off; ?; v_mov_b32 v1, 0",
                "s_wait_loadcnt 0",
                "s_wait_xcnt 0"),
            List.of(
                "gfx1250",
                fill + "global_store_async_from_lds_b32 v[8:9], v2, off; ?; ds_load_b32 v3, v1",
                "s_wait_asynccnt 1",
                "s_wait_asynccnt 0"),
            List.of(
                "gfx1250",
                "tensor_load_to_lds s[8:11], s[16:23]; ?; ds_load_b32 v3, v1",
                "s_wait_asynccnt 0",
                "s_wait_tensorcnt 0"),
            List.of(
                "gfx942",
                "ds_read_b32 v1, v0; ?; s_barrier; ds_write_b32 v2, v3",
                "s_waitcnt vmcnt(0)",
                "s_waitcnt lgkmcnt(0)"))) {
      String text = row.get(1).replace("; ", "\n") + "\ns_endpgm\n";
      assertThat(fault(text.replace("?", row.get(2)), row.get(0), 1)).as(text).isNotNull();
      assertThat(fault(text.replace("?", row.get(3)), row.get(0), 1)).as(text).isNull();
    }
  }

  private static @Nullable String fault(String text, String gpu, long seed) {
    return CounterSimulation.findFault(RandomAccesses.lift(text, gpu), seed, PATHS, true);
  }
}
