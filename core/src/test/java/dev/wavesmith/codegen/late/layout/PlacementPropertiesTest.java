package dev.wavesmith.codegen.late.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Placement, with its copies, leaves what a random flow graph does as it was. */
class PlacementPropertiesTest {
  private static final int STEPS = 60;

  @Property(tries = 1500, seed = "1")
  void everyPathRunsTheSameInstructions(@ForAll long seed) {
    String mir = randomGraph(new Random(seed));
    MachineFunction original = read(mir);
    MachineFunction placed = read(mir);
    new PlaceBlocks()
        .run(placed, new PassContext(Dialect.DEFAULT, 2, PassOptions.NONE, new Diagnostics()));

    assertThat(MachineVerifier.verify(placed)).as(mir).isEmpty();
    for (int path = 0; path < 8; path++) {
      assertThat(trace(placed, path)).as(mir).isEqualTo(trace(original, path));
    }
    Statistics.collect(compares(placed) > compares(original));
    Statistics.coverage(copied -> copied.check(true).percentage(share -> share > 10));
  }

  /** Each block starts with a comparison that names it, and that decides its branch. */
  private static String randomGraph(Random random) {
    int blocks = 2 + random.nextInt(12);
    StringBuilder mir = new StringBuilder("---\nname: f\nbody: |\n");
    for (int block = 0; block < blocks; block++) {
      int taken = 1 + random.nextInt(blocks - 1);
      int shape = block + 1 == blocks ? 0 : random.nextInt(8);
      mir.append("  bb.").append(block).append(":\n");
      if (shape >= 4 && taken != block + 1) {
        int weight = 1 + random.nextInt(15);
        mir.append(
            "    successors: %%bb.%d(%d), %%bb.%d(%d)\n"
                .formatted(taken, weight, block + 1, 16 - weight));
      }
      mir.append("    S_CMP_EQ_U32 $sgpr0, ").append(block).append(", implicit-def $scc\n");
      mir.append("    S_NOP 0\n".repeat(random.nextInt(4) / 3));
      mir.append(
          switch (shape) {
            case 0 -> "    S_ENDPGM 0\n";
            case 1 -> "";
            case 2, 3 -> "    S_BRANCH %bb." + taken + "\n";
            default -> "    S_CBRANCH_SCC1 %bb." + taken + ", implicit $scc\n";
          });
    }
    return mir + "...\n";
  }

  private static MachineFunction read(String mir) {
    ReadOptions options = ReadOptions.of(Target.parse("gfx1030"), Dialect.DEFAULT, Limits.DEFAULT);
    Source source = Source.of("graph.mir", mir.getBytes(StandardCharsets.UTF_8));
    return MirReader.read(source, options, new HashSet<>()).functions().get(0);
  }

  private static long compares(MachineFunction function) {
    long count = 0;
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction instruction : block) {
        count += instruction.is(Op.S_CMP_EQ_U32) ? 1 : 0;
      }
    }
    return count;
  }

  /** The comparisons that run, if a seeded coin gives their results. */
  private static List<Long> trace(MachineFunction function, long seed) {
    Random coin = new Random(seed);
    List<Long> names = new ArrayList<>();
    boolean scc = false;
    MachineBlock block = function.entry();
    while (names.size() < STEPS) {
      MachineBlock next = block.next();
      for (MachineInstruction instruction : block) {
        if (instruction.is(Op.S_ENDPGM)) {
          return names.subList(0, Math.min(names.size(), STEPS));
        } else if (instruction.is(Op.S_CMP_EQ_U32)) {
          names.add(instruction.operand(1).immediate());
          scc = coin.nextBoolean();
        } else if (instruction.is(Op.S_BRANCH)
            || instruction.is(scc ? Op.S_CBRANCH_SCC1 : Op.S_CBRANCH_SCC0)) {
          next = instruction.operand(0).block();
          break;
        }
      }
      block = Objects.requireNonNull(next, "control runs off the end");
    }
    return names.subList(0, STEPS);
  }
}
