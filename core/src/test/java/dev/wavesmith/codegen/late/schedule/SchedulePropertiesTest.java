package dev.wavesmith.codegen.late.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.late.waits.InsertWaits;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.ir.AddressSpace;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.wait.CounterSimulation;
import dev.wavesmith.rules.wait.RandomPrograms;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

/** Checks reordered code pair by pair, with none of the scheduler's own graph. */
class SchedulePropertiesTest {
  private static final PassContext CONTEXT =
      new PassContext(Dialect.DEFAULT, 2, PassOptions.NONE, new Diagnostics());

  @Provide
  Arbitrary<Target> targets() {
    return Arbitraries.of("gfx803", "gfx900", "gfx1010", "gfx1100", "gfx1200").map(Target::parse);
  }

  @Property(tries = 300, seed = "5")
  void schedulingKeepsEveryDependence(@ForAll("targets") Target target, @ForAll long seed) {
    MachineFunction function = RandomPrograms.function(target, seed);
    List<MachineInstruction> before = instructions(function);
    for (MachineInstruction instruction : before) {
      // Without memory operands nothing could move.
      int flags = instruction.has(Trait.STORE) ? MemoryOperand.STORE : MemoryOperand.LOAD;
      if (MemoryAccess.mayLoadOrStore(instruction) && !instruction.has(Trait.EXPORT)) {
        int space = instruction.has(Trait.DS) ? AddressSpace.LOCAL : AddressSpace.GLOBAL;
        instruction.setMemoryOperands(List.of(MemoryOperand.of(flags, null, 4, space)));
      }
    }

    new BundleClauses().run(function, CONTEXT);
    new SchedulePostRa().run(function, CONTEXT);

    List<MachineInstruction> after = instructions(function);
    Statistics.collect(!after.equals(before));
    Statistics.coverage(moved -> moved.check(true).percentage(share -> share > 50));
    assertThat(after).containsExactlyInAnyOrderElementsOf(before);
    for (int i = 0; i < before.size(); i++) {
      for (MachineInstruction later : before.subList(i + 1, before.size())) {
        if (dependsOn(later, before.get(i))) {
          assertThat(after).containsSubsequence(before.get(i), later);
        }
      }
    }
    new InsertWaits().run(function, CONTEXT);
    assertThat(CounterSimulation.findFault(function, seed, 4)).isNull();
  }

  @Property(tries = 50, seed = "5")
  void aClauseEndsUpInOneOrderFromAnyOrder(@ForAll long seed) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      lines.add(
          "$vgpr"
              + i
              + " = GLOBAL_LOAD_DWORD $vgpr8_vgpr9, 0, 0, implicit $exec :: (load (s32), addrspace 1)");
    }
    Collections.shuffle(lines, new Random(seed));
    lines.add("$vgpr10 = V_AND_B32_e32 $vgpr4, $vgpr1, implicit $exec");
    lines.add("$vgpr11 = V_AND_B32_e32 $vgpr1, $vgpr3, implicit $exec");
    MachineFunction function =
        RandomPrograms.read(
            Target.parse("gfx900"), true, "bb.0:\n" + String.join("\n", lines).indent(2));

    new BundleClauses().run(function, CONTEXT);

    assertThat(instructions(function).subList(0, 6))
        .map(load -> load.operand(0).toString())
        .containsExactly("vgpr4", "vgpr1", "vgpr3", "vgpr0", "vgpr2", "vgpr5");
  }

  private static boolean dependsOn(MachineInstruction later, MachineInstruction earlier) {
    for (Operand operand : later.operands()) {
      PhysicalRegister register = operand.physical();
      if (register != null
          && (earlier.writes(register) || (operand.isDef() && earlier.reads(register)))) {
        return true;
      }
    }
    return !later.memoryOperands().isEmpty()
        && !earlier.memoryOperands().isEmpty()
        && later.has(Trait.DS) == earlier.has(Trait.DS)
        && (later.has(Trait.STORE) || earlier.has(Trait.STORE));
  }

  private static List<MachineInstruction> instructions(MachineFunction function) {
    List<MachineInstruction> all = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        if (!instruction.is(Op.BUNDLE)) {
          all.add(instruction);
        }
      }
    }
    return all;
  }
}
