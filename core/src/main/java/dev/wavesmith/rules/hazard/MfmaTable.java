package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.MatrixTiming.Unit;
import java.util.StringTokenizer;

/**
 * The wait states after an MFMA, from gfx90a on. A row is what comes second. A column is the MFMA:
 * its {@link Unit} and its passes or shape. A cell such as {@code 19/11} has the number of AMD's
 * manual, then the smaller one of LLVM 22.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes the numbers.
enum MfmaTable {
  //             XDL 2  4  8 16  SGEMM 2   8   16  DGEMM 4x4 16x16
  SAME_ACCUMULATOR(
      /* gfx90a */ " 0  -  0  0        -   -    -          4     0",
      /* gfx942 */ " 2  0  0  0        2   0    0          4     0",
      /* gfx950 */ " 2  0  0  0        2   0    0          4     0"),
  OVERLAPPING_ACCUMULATOR_OF_XDL(
      /* gfx90a */ " 2  -  8 16        -   -    -          0     0",
      /* gfx942 */ " 3  5  9 17      2/0 8/0 16/0          0     0",
      /* gfx950 */ " 4  6 10 18        0   0    0          0     0"),
  OVERLAPPING_ACCUMULATOR_OF_SGEMM(
      /* gfx90a */ " -  -  -  -        -   -    -          -     -",
      /* gfx942 */ " 3  5  9 17        2   8   16          4     9",
      /* gfx950 */ " 3  6 10 18        2   8   16          4    17"),
  OVERLAPPING_ACCUMULATOR_OF_DGEMM(
      /* gfx90a */ " 3  -  9 17        -   -    -          4     9",
      /* gfx942 */ " 3  5  9 17        2   8   16          4     9",
      /* gfx950 */ " 3  6 10 18        2   8   16          4    17"),
  /** By a VALU, or by an MFMA as anything but its accumulator. */
  READ(
      /* gfx90a */ " 5  - 11 19        -   -    -          6    11",
      /* gfx942 */ " 5  7 11 19        4  10   18          6    11",
      /* gfx950 */ " 5  8 12 20        4  10   18          6    19"),
  READ_BY_MEMORY(
      /* gfx90a */ " 5  - 11 19        -   -    -          9    18",
      /* gfx942 */ " 5  7 11 19        4  10   18          9    18",
      /* gfx950 */ " 5  8 12 20        4  10   18          9    18"),
  OVERWRITE_RESULT(
      /* gfx90a */ " 5  - 11 19        -   -    -          6    11",
      /* gfx942 */ " 5  7 11 19        4  10   18          6    11",
      /* gfx950 */ " 5  8 12 20        4  10   18          6 19/11"),
  OVERWRITE_ACCUMULATOR(
      /* gfx90a */ " 1  -  7 15        -   -    -          0     0",
      /* gfx942 */ " 1  3  7 15        0   0    0          0     0",
      /* gfx950 */ " 1  3  7 15        0   0    0          0     0");

  private static final int FIRST_SGEMM_COLUMN = 4;
  private static final int FIRST_DGEMM_COLUMN = 7;

  private record Cell(int waitStates, int inLlvm) {}

  private final Cell[][] byGpu;

  MfmaTable(String gfx90a, String gfx942, String gfx950) {
    byGpu = new Cell[][] {cells(gfx90a), cells(gfx942), cells(gfx950)};
  }

  private static Cell[] cells(String row) {
    StringTokenizer words = new StringTokenizer(row.replace('-', '0'));
    Cell[] cells = new Cell[words.countTokens()];
    for (int i = 0; i < cells.length; i++) {
      String[] numbers = words.nextToken().split("/", -1);
      cells[i] =
          new Cell(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[numbers.length - 1]));
    }
    return cells;
  }

  /** The row for an MFMA whose accumulator holds an earlier result that is not forwarded. */
  static MfmaTable overlappingAccumulator(Encounter pair) {
    return switch (Unit.of(pair.second, pair.target)) {
      case DGEMM -> OVERLAPPING_ACCUMULATOR_OF_DGEMM;
      case SGEMM -> OVERLAPPING_ACCUMULATOR_OF_SGEMM;
      case XDL, OTHER -> OVERLAPPING_ACCUMULATOR_OF_XDL;
    };
  }

  int waitStates(Encounter pair) {
    return cell(pair).waitStates;
  }

  int inLlvm(Encounter pair) {
    return cell(pair).inLlvm;
  }

  private Cell cell(Encounter pair) {
    Target target = pair.target;
    int gpu = Chips.CDNA4.includes(target) ? 2 : Chips.FROM_CDNA3.includes(target) ? 1 : 0;
    return byGpu[gpu][column(pair.first, target)];
  }

  int longest() {
    int longest = 0;
    for (Cell[] row : byGpu) {
      for (Cell cell : row) {
        longest = Math.max(longest, cell.waitStates);
      }
    }
    return longest;
  }

  private static int column(MachineInstruction mfma, Target target) {
    int passes = MatrixTiming.passes(mfma, target);
    return switch (Unit.of(mfma, target)) {
      case DGEMM -> FIRST_DGEMM_COLUMN + (passes > 4 ? 1 : 0);
      case SGEMM -> FIRST_SGEMM_COLUMN + passes / 8;
      case XDL, OTHER -> Math.max(0, Integer.numberOfTrailingZeros(passes) - 1);
    };
  }
}
