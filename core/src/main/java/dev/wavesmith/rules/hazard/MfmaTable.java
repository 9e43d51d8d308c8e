package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineInstruction;
import java.util.StringTokenizer;

/**
 * The wait states after an MFMA, from gfx90a on. A row is what comes second. A column is the MFMA:
 * its unit (XDL for narrow inputs, SGEMM for f32, DGEMM for f64) and its passes or shape.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes the numbers.
enum MfmaTable {
  //             XDL 2  4  8 16  SGEMM 2  8 16  DGEMM 4x4 16x16
  SAME_ACCUMULATOR(
      /* gfx90a */ " 0  -  0  0        0  0  0          4     0",
      /* gfx942 */ " 2  0  0  0        2  0  0          4     0",
      /* gfx950 */ " 2  0  0  0        2  0  0          4     0"),
  OVERLAPPING_ACCUMULATOR_OF_XDL(
      /* gfx90a */ " 2  -  8 16        2  8 16          0     0",
      /* gfx942 */ " 3  5  9 17        0  0  0          0     0",
      /* gfx950 */ " 4  6 10 18        0  0  0          0     0"),
  OVERLAPPING_ACCUMULATOR_OF_SGEMM(
      /* gfx90a */ " 2  -  8 16        2  8 16          0     0",
      /* gfx942 */ " 3  5  9 17        2  8 16          4     9",
      /* gfx950 */ " 3  6 10 18        2  8 16          4    17"),
  OVERLAPPING_ACCUMULATOR_OF_DGEMM(
      /* gfx90a */ " 3  -  9 17        3  9 17          4     9",
      /* gfx942 */ " 3  5  9 17        2  8 16          4     9",
      /* gfx950 */ " 3  6 10 18        2  8 16          4    17"),
  /** By a VALU, or by an MFMA as anything but its accumulator. */
  READ(
      /* gfx90a */ " 5  - 11 19        5 11 19          6    11",
      /* gfx942 */ " 5  7 11 19        4 10 18          6    11",
      /* gfx950 */ " 5  8 12 20        4 10 18          6    19"),
  READ_BY_MEMORY(
      /* gfx90a */ " 5  - 11 19        5 11 19          9    18",
      /* gfx942 */ " 5  7 11 19        4 10 18          9    18",
      /* gfx950 */ " 5  8 12 20        4 10 18          9    18"),
  OVERWRITE_RESULT(
      /* gfx90a */ " 5  - 11 19        5 11 19          6    11",
      /* gfx942 */ " 5  7 11 19        4 10 18          6    11",
      /* gfx950 */ " 5  8 12 20        4 10 18          6    11"),
  OVERWRITE_ACCUMULATOR(
      /* gfx90a */ " 1  -  7 15        1  7 15          0     0",
      /* gfx942 */ " 1  3  7 15        0  0  0          0     0",
      /* gfx950 */ " 1  3  7 15        0  0  0          0     0");

  private static final int FIRST_SGEMM_COLUMN = 4;
  private static final int FIRST_DGEMM_COLUMN = 7;

  private final int[][] byGpu;

  MfmaTable(String gfx90a, String gfx942, String gfx950) {
    byGpu = new int[][] {numbers(gfx90a), numbers(gfx942), numbers(gfx950)};
  }

  private static int[] numbers(String row) {
    StringTokenizer cells = new StringTokenizer(row.replace('-', '0'));
    int[] numbers = new int[cells.countTokens()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = Integer.parseInt(cells.nextToken());
    }
    return numbers;
  }

  /** The row for an MFMA that takes an earlier result, or a part of one, as its accumulator. */
  static MfmaTable asAccumulator(Encounter pair) {
    if (pair.isExactResult()) {
      return SAME_ACCUMULATOR;
    }
    if (Kind.MFMA_F64.has(pair.second)) {
      return OVERLAPPING_ACCUMULATOR_OF_DGEMM;
    }
    return isSgemm(pair.second) ? OVERLAPPING_ACCUMULATOR_OF_SGEMM : OVERLAPPING_ACCUMULATOR_OF_XDL;
  }

  int waitStates(Encounter pair) {
    Target target = pair.target;
    int gpu = Chips.CDNA4.includes(target) ? 2 : Chips.FROM_CDNA3.includes(target) ? 1 : 0;
    return byGpu[gpu][column(pair.first, target)];
  }

  int longest() {
    int longest = 0;
    for (int[] row : byGpu) {
      for (int waitStates : row) {
        longest = Math.max(longest, waitStates);
      }
    }
    return longest;
  }

  private static int column(MachineInstruction mfma, Target target) {
    int passes = MatrixTiming.passes(mfma, target);
    if (Kind.MFMA_F64.has(mfma)) {
      return FIRST_DGEMM_COLUMN + (passes > 4 ? 1 : 0);
    }
    // 2, 8 and 16 passes for SGEMM; 2, 4, 8 and 16 for XDL.
    return isSgemm(mfma)
        ? FIRST_SGEMM_COLUMN + passes / 8
        : Math.max(0, Integer.numberOfTrailingZeros(passes) - 1);
  }

  private static boolean isSgemm(MachineInstruction mfma) {
    String operation = mfma.opcode().operation();
    return operation.endsWith("F32") && !operation.endsWith("XF32");
  }
}
