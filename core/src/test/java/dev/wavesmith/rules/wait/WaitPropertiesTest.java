package dev.wavesmith.rules.wait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.late.waits.InsertWaits;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

/** Holds the wait pass and the search for missing waits against the independent simulation. */
class WaitPropertiesTest {
  private static final int PATHS = 8;

  @Provide
  Arbitrary<Target> targets() {
    return Arbitraries.of("gfx600", "gfx803", "gfx900", "gfx1010", "gfx1100", "gfx1200")
        .map(Target::parse);
  }

  @Property(tries = 300, seed = "5")
  void insertedWaitsLeaveNoRegisterInFlight(@ForAll("targets") Target target, @ForAll long seed) {
    MachineFunction function = RandomPrograms.function(target, seed);
    Statistics.collect(CounterSimulation.findFault(function, seed, PATHS) != null);
    Statistics.coverage(faulty -> faulty.check(true).percentage(share -> share > 50));

    insertWaits(function);

    assertThat(CounterSimulation.findFault(function, seed, PATHS)).isNull();
    assertThat(MissingWaits.in(function)).noneMatch(need -> need.rule().standing().isRequired());
  }

  @Property(tries = 300, seed = "5")
  void aDeletedWaitThatMattersIsFound(@ForAll("targets") Target target, @ForAll long seed) {
    MachineFunction function = RandomPrograms.function(target, seed);
    insertWaits(function);
    List<MachineInstruction> waits = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        if (WaitForm.of(instruction) != null) {
          waits.add(instruction);
        }
      }
    }
    if (!waits.isEmpty()) {
      waits.get(new Random(seed).nextInt(waits.size())).remove();
    }

    String fault = CounterSimulation.findFault(function, seed, PATHS);
    Statistics.collect(fault != null);
    Statistics.coverage(faulty -> faulty.check(true).percentage(share -> share > 30));
    if (fault != null) {
      assertThat(MissingWaits.in(function)).as(fault).isNotEmpty();
    }
  }

  private static void insertWaits(MachineFunction function) {
    new InsertWaits()
        .run(function, new PassContext(Dialect.DEFAULT, 2, PassOptions.NONE, new Diagnostics()));
  }
}
