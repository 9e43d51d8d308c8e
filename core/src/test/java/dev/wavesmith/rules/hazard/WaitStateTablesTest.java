package dev.wavesmith.rules.hazard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.api.Checker;
import dev.wavesmith.api.Finding;
import dev.wavesmith.api.Fixer;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.wait.RandomAccesses;
import dev.wavesmith.source.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the checker, the fixer and the compiler to AMD's tables of wait states, cell by cell: one
 * wait state too few is found, and the full number is not.
 */
class WaitStateTablesTest {
  private static final Set<String> RULES =
      Hazards.all().stream().map(Hazard::name).collect(Collectors.toSet());

  record Cell(String gpu, int waitStates, String severity, String first, String second) {}

  /** An MFMA, with the number of registers in its result and the text of its factors. */
  private record Mfma(String name, int registers, String factors) {
    String text(int result, int accumulator) {
      return "v_mfma_%s %s, %s, %s".formatted(name, tuple(result), factors, tuple(accumulator));
    }

    String tuple(int first) {
      return "v[%d:%d]".formatted(first, first + registers - 1);
    }
  }

  private static final String SINGLES = "v100, v102";
  private static final String PAIRS = "v[100:101], v[102:103]";
  private static final Mfma XDL = new Mfma("f32_4x4x4f16", 4, PAIRS);
  private static final Mfma SGEMM = new Mfma("f32_4x4x1f32", 4, SINGLES);
  private static final Mfma DGEMM = new Mfma("f64_16x16x4f64", 8, PAIRS);

  /** XDL of 2, 4, 8 and 16 passes, f32 inputs of 2, 8 and 16 passes, and the two of f64. */
  private static final List<Mfma> COLUMNS =
      List.of(
          XDL,
          new Mfma("f32_16x16x16f16", 4, PAIRS),
          new Mfma("f32_16x16x4f16", 16, PAIRS),
          new Mfma("f32_32x32x4f16", 32, PAIRS),
          SGEMM,
          new Mfma("f32_16x16x4f32", 4, SINGLES),
          new Mfma("f32_32x32x2f32", 16, SINGLES),
          new Mfma("f64_4x4x4f64", 2, PAIRS),
          DGEMM);

  /** On gfx90a the second column has 8 passes. */
  private static final String MATRIX_TABLES =
      """
      gfx90a same-accumulator    0  0  0  0    0  0  0    4  0
      gfx90a xdl-accumulator     2  8  8 16    2  8 16    0  0
      gfx90a sgemm-accumulator   2  8  8 16    2  8 16    0  0
      gfx90a dgemm-accumulator   3  9  9 17    3  9 17    4  9
      gfx90a factor              5 11 11 19    5 11 19    6 11
      gfx90a valu-read           5 11 11 19    5 11 19    6 11
      gfx90a valu-write          5 11 11 19    5 11 19    6 11
      gfx90a memory-read         5 11 11 19    5 11 19    9 18
      gfx90a accumulator-write   1  7  7 15    1  7 15    0  0
      gfx942 same-accumulator    2  0  0  0    2  0  0    4  0
      gfx942 xdl-accumulator     3  5  9 17    2  8 16    0  0
      gfx942 sgemm-accumulator   3  5  9 17    2  8 16    4  9
      gfx942 dgemm-accumulator   3  5  9 17    2  8 16    4  9
      gfx942 factor              5  7 11 19    4 10 18    6 11
      gfx942 valu-read           5  7 11 19    4 10 18    6 11
      gfx942 valu-write          5  7 11 19    4 10 18    6 11
      gfx942 memory-read         5  7 11 19    4 10 18    9 18
      gfx942 accumulator-write   1  3  7 15    0  0  0    0  0
      gfx950 same-accumulator    2  0  0  0    2  0  0    4  0
      gfx950 xdl-accumulator     4  6 10 18    0  0  0    0  0
      gfx950 sgemm-accumulator   3  6 10 18    2  8 16    4 17
      gfx950 dgemm-accumulator   3  6 10 18    2  8 16    4 17
      gfx950 factor              5  8 12 20    4 10 18    6 19
      gfx950 valu-read           5  8 12 20    4 10 18    6 19
      gfx950 valu-write          5  8 12 20    4 10 18    6 19
      gfx950 memory-read         5  8 12 20    4 10 18    9 18
      gfx950 accumulator-write   1  3  7 15    0  0  0    0  0
      """;

  private static final String TRANSCENDENTALS =
      "exp_f32 log_f32 rcp_f32 rcp_iflag_f32 rsq_f32 rcp_f64 rsq_f64 sqrt_f32 sqrt_f64 sin_f32"
          + " cos_f32 rcp_f16 sqrt_f16 rsq_f16 log_f16 exp_f16 sin_f16 cos_f16 exp_legacy_f32"
          + " log_legacy_f32";

  static List<Cell> matrixCells() {
    List<Cell> cells = new ArrayList<>();
    for (String row : MATRIX_TABLES.lines().toList()) {
      String[] words = row.split(" +", -1);
      for (int i = 0; i < COLUMNS.size(); i++) {
        Mfma first = COLUMNS.get(i);
        String second =
            switch (words[1]) {
              case "same-accumulator" -> first.text(2, 2);
              case "xdl-accumulator" -> XDL.text(80, 0);
              case "sgemm-accumulator" -> SGEMM.text(80, 0);
              case "dgemm-accumulator" -> DGEMM.text(80, 0);
              case "factor" -> "v_mfma_f32_4x4x4f16 v[80:83], v[2:3], v[102:103], 0";
              case "valu-read" -> "v_mov_b32 v80, v3";
              case "valu-write" -> "v_mov_b32 v3, 0";
              case "memory-read" -> "ds_write_b32 v80, v3";
              case "accumulator-write" -> "v_mov_b32 v41, 0";
              default -> throw new IllegalArgumentException(row);
            };
        cells.add(
            new Cell(words[0], Integer.parseInt(words[2 + i]), "ERROR", first.text(2, 40), second));
      }
    }
    return cells;
  }

  static List<Cell> transcendentals() {
    List<Cell> cells = new ArrayList<>();
    for (String name : TRANSCENDENTALS.split(" ", -1)) {
      String operands = name.endsWith("f64") ? " v[0:1], v[2:3]" : " v0, v2";
      cells.add(new Cell("gfx942", 1, "ERROR", "v_" + name + operands, "v_mov_b32 v4, v0"));
    }
    return cells;
  }

  static List<Cell> listedCells() throws IOException {
    List<Cell> cells = new ArrayList<>();
    for (String line :
        Files.readAllLines(
            Path.of("src/test/resources/dev/wavesmith/rules/hazard/wait-states.txt"))) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] parts = line.split(" \\| ", -1);
      String gpus =
          parts[0]
              .replace("GCN", "gfx900 gfx906 gfx908 CDNA2+")
              .replace("CDNA2+", "gfx90a CDNA3+")
              .replace("CDNA3+", "gfx942 gfx950");
      int waitStates = Integer.parseInt(parts[1].replace("?", ""));
      for (String gpu : gpus.split(" ", -1)) {
        cells.add(
            new Cell(
                gpu, waitStates, parts[1].endsWith("?") ? "WARNING" : "ERROR", parts[2], parts[3]));
      }
    }
    return cells;
  }

  @ParameterizedTest
  @MethodSource({"matrixCells", "transcendentals", "listedCells"})
  void theDistanceIsExact(Cell cell) {
    assertThat(severities(cell, cell.waitStates)).as("%s", cell).isEmpty();
    if (cell.waitStates > 0) {
      assertThat(severities(cell, cell.waitStates - 1))
          .as("%s", cell)
          .containsExactly(cell.severity);
    }
  }

  @ParameterizedTest
  @MethodSource({"matrixCells", "transcendentals", "listedCells"})
  void fixAndTheCompilerMakeUpTheDistance(Cell cell) {
    String source = source(cell, 0);
    String fixed = Fixer.of(Target.parse(cell.gpu)).fix(Source.of("k.s", source)).text();
    assertThat(padding(RandomAccesses.lift(fixed, cell.gpu)))
        .as("%s", fixed)
        .isEqualTo(cell.waitStates);

    // The compiler also cures what is only a note.
    MachineFunction compiled = RandomAccesses.lift(source, cell.gpu);
    Hazards.forCompiling(compiled, Dialect.DEFAULT).scan(finding -> finding.applyFix());
    assertThat(padding(compiled)).as("%s", cell).isGreaterThanOrEqualTo(cell.waitStates);
  }

  private static int padding(MachineFunction function) {
    int waitStates = 0;
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        waitStates += at.is(Op.S_NOP) ? Hazards.waitStates(at) : 0;
      }
    }
    return waitStates;
  }

  private static String source(Cell cell, int waitStates) {
    return cell.first.replace(" / ", "\n")
        + "\ns_nop 0".repeat(waitStates)
        + "\n"
        + cell.second
        + "\ns_endpgm";
  }

  /** The errors and warnings about hazards, with so many wait states between the two. */
  private static List<String> severities(Cell cell, int waitStates) {
    String source = source(cell, waitStates);
    List<Finding> findings =
        Checker.of(Target.parse(cell.gpu)).check(Source.of("k.s", source)).findings();
    assertThat(findings).as("%s", cell).noneMatch(finding -> finding.rule().equals("assembly"));
    return findings.stream()
        .filter(
            finding -> RULES.contains(finding.rule()) && !finding.rule().endsWith("clause-replay"))
        .map(finding -> finding.severity().name())
        .filter(severity -> !severity.equals("NOTE"))
        .toList();
  }
}
