package dev.wavesmith.rules.hazard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HazardsTest {
  private static final String COMPARE = "V_CMP_EQ_U32_e32 v2, v3, implicit-def $vcc!";
  private static final String DIV_FMAS =
      "v0 = V_DIV_FMAS_F32_e64 0, v1, 0, v2, 0, v3, 0, 0, implicit $vcc!";

  static List<Example> examples() {
    return Example.ALL;
  }

  @Test
  void everyRuleHasItsOwnNameAndAnExample() {
    assertThat(Hazards.all().stream().map(Hazard::name))
        .doesNotHaveDuplicates()
        .hasSameElementsAs(examples().stream().map(Example::rule).toList());
  }

  @ParameterizedTest
  @MethodSource("examples")
  void aFindingNamesBothInstructionsAndChangesNothing(Example example) {
    MachineFunction function = example.function();
    String before = MirPrinter.body(function);
    List<Finding> findings = check(function);

    assertThat(MirPrinter.body(function)).isEqualTo(before);
    assertThat(findings).isNotEmpty();
    Finding finding = findings.get(0);
    MachineBlock lastBlock = function.blocks().get(function.blocks().size() - 1);
    assertThat(finding.hazard().name()).isEqualTo(example.rule());
    assertThat(finding.standing()).isEqualTo(example.standing());
    assertThat(finding.advice()).isEqualTo(example.advice());
    assertThat(finding.first()).isSameAs(example.alone() ? null : function.entry().first());
    // An instruction that is at fault by itself may be so through what follows it.
    assertThat(finding.second())
        .isIn(lastBlock.last(), example.alone() ? function.entry().first() : null);
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theCureLeavesNothingToFind(Example example) {
    MachineFunction function = example.function();
    Hazards.forChecking(function).scan(Finding::applyFix);
    assertThat(check(function)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theLlvmDialectSkipsJustWhatLlvmMisses(Example example) {
    MachineFunction function = example.function();
    List<Finding> findings = new ArrayList<>();
    Hazards.forCompiling(function, Dialect.LLVM22).scan(findings::add);
    ScalarReadHazard.scan(function, ScalarReadHazard.Culling.NONE, findings::add);
    Hazard rule = check(example.function()).get(0).hazard();
    assertThat(findings.isEmpty())
        .isEqualTo(!example.standing().isFollowedByLlvm() || !rule.standing().isFollowedByLlvm());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gfx900", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010", "gfx1100", "gfx1250"})
  void nothingIsLeftInRandomPrograms(String gpu) {
    Random random = new Random(gpu.hashCode());
    int cured = 0;
    for (int round = 0; round < 100; round++) {
      MachineFunction function = Example.read(gpu, Example.randomProgram(gpu, random));
      cured += check(function).size();
      Hazards.forCompiling(function, Dialect.DEFAULT).scan(Finding::applyFix);
      assertThat(check(function)).as(MirPrinter.body(function)).isEmpty();
    }
    assertThat(cured).isPositive();
  }

  @Test
  void theGreatestLackComesFirstAndNamesTheOthers() {
    Finding finding = check(Example.read("gfx942", List.of(COMPARE, DIV_FMAS))).get(0);
    assertThat(finding.missingWaitStates()).isEqualTo(4);
    assertThat(finding.register()).hasToString("vcc");
    assertThat(finding.others())
        .extracting(other -> other.hazard().name())
        .containsExactly("vcc-forwarding");
  }

  @Test
  void aNopCountsByTheBitsThatTheGpuReads() {
    List<String> lines = List.of(COMPARE, "S_NOP 8", DIV_FMAS);
    assertThat(check(Example.read("gfx900", lines))).isEmpty();
    assertThat(check(Example.read("gfx700", lines)).get(0).missingWaitStates()).isEqualTo(3);
  }

  @Test
  void aLongRunOfScalarCodeDoesNotEndAHazardWithoutReach() {
    List<String> lines = new ArrayList<>();
    lines.add("v1 = BUFFER_LOAD_DWORD_OFFSET s[0:3], s8, 0, 0, 0!");
    lines.addAll(Collections.nCopies(20_000, "s9 = S_MOV_B32 0"));
    lines.add("s8 = S_MOV_B32 0");
    assertThat(check(Example.read("gfx1010", lines))).hasSize(1);
  }

  @Test
  void everyRuleNamesItsSource() {
    assertThat(Hazards.all()).filteredOn(rule -> rule.sources().isEmpty()).isEmpty();
  }

  @Test
  void theTimelineCountsIssuesAndStalls() {
    MachineFunction function =
        Example.read("gfx900", List.of(DIV_FMAS, "s0 = S_MOV_B32 0", COMPARE));
    MachineInstruction divide = Objects.requireNonNull(function.entry().first());
    Timeline timeline = Hazards.timeline(function);
    assertThat(timeline.waitStates(new Footprint(divide))).isZero();
    timeline.issue(new Footprint(Objects.requireNonNull(function.entry().last())));
    assertThat(timeline.waitStates(new Footprint(divide))).isEqualTo(4);
    timeline.issue(new Footprint(Objects.requireNonNull(divide.next())));
    timeline.stall(2);
    assertThat(timeline.waitStates(new Footprint(divide))).isEqualTo(1);
    timeline.reset();
    assertThat(timeline.waitStates(new Footprint(divide))).isZero();
  }

  private static List<Finding> check(MachineFunction function) {
    List<Finding> findings = new ArrayList<>();
    Hazards.forChecking(function).scan(findings::add);
    return findings;
  }
}
