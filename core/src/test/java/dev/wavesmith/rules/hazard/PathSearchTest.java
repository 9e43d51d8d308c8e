package dev.wavesmith.rules.hazard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A search that goes far gives the answer of a short one, and its work stays linear. */
class PathSearchTest {
  private static final String NO_CODE = "SCHED_BARRIER 0";

  @ParameterizedTest
  @ValueSource(strings = {"gfx1010", "gfx1100", "gfx1100,+wavefrontsize64", "gfx1200", "gfx1250"})
  void instructionsWithoutCodeChangeNoCure(String gpu) {
    Random random = new Random(gpu.hashCode());
    for (int round = 0; round < 40; round++) {
      List<String> lines = Example.randomProgram(gpu, random);
      assertThat(cured(gpu, lines, PathSearch.NEARBY + 1)).isEqualTo(cured(gpu, lines, 1));
    }
  }

  private static List<String> cured(String gpu, List<String> lines, int padding) {
    List<String> padded = new ArrayList<>();
    for (String line : lines) {
      padded.addAll(Collections.nCopies(line.startsWith("bb.") ? 0 : padding, NO_CODE));
      padded.add(line);
    }
    MachineFunction function = Example.read(gpu, padded);
    Hazards.forCompiling(function, Dialect.DEFAULT).scan(Finding::applyFix);
    return MirPrinter.body(function).lines().filter(line -> !line.contains(NO_CODE)).toList();
  }

  /** One arm of each diamond overwrites a register, which a load may have read at the top. */
  @ParameterizedTest
  @CsvSource({
    "s8, false, true",
    "s8, false, false",
    "s8, true, true",
    "s8, true, false",
    "s9, false, true",
    "s9, true, true"
  })
  void aChainOfDiamondsTakesLinearWork(String written, boolean loops, boolean cures) {
    int diamonds = 2000;
    List<String> lines = new ArrayList<>();
    lines.add("v1 = BUFFER_LOAD_DWORD_OFFSET s[0:3], s8, 0, 0, 0!");
    for (int i = 0; i < diamonds; i++) {
      lines.add("bb." + (2 * i + 1) + ":");
      lines.add("S_CBRANCH_SCC1 %bb." + (2 * i + 3) + ", implicit $scc");
      lines.add("bb." + (2 * i + 2) + ":");
      lines.add(written + " = S_MOV_B32 " + i);
    }
    lines.add("bb." + (2 * diamonds + 1) + ":");
    lines.add(loops ? "S_BRANCH %bb.1" : "S_ENDPGM 0");

    List<MachineInstruction> passed = new ArrayList<>();
    Hazard rule =
        PairHazard.named("counted", "")
            .first(Kind.VMEM, Operands.READS)
            .then(Kind.SALU, Operands.RESULTS)
            .endedBy(between -> passed.add(between) && DependencyWait.VM_VSRC.isDoneBy(between))
            .fixWith(DependencyWait.VM_VSRC);
    List<Finding> findings = new ArrayList<>();
    Consumer<Finding> receiver = findings::add;
    Search search = new Search(Example.read("gfx1010", lines), true, false, false);
    new Scan(search, List.of(rule), cures ? receiver.andThen(Finding::applyFix) : receiver).run();

    assertThat(findings).hasSize(written.equals("s8") ? diamonds : 0);
    assertThat(passed.size()).isBetween(diamonds, diamonds * 2 * PathSearch.NEARBY);
  }
}
