package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.machine.MachineInstruction;

/** How long a matrix instruction keeps its unit. */
public final class MatrixTiming {
  static final int MOST_PASSES = 16;

  /**
   * The wait states after which AMD's kernels read what the first pass of an XDL MFMA writes. Each
   * further pass takes one more, which ends at the number in the CDNA3 manual.
   */
  static final int FIRST_PASS_READABLE = 4;

  /** The formats up to this one have 8 bits; the 6- and 4-bit ones take half the time. */
  private static final int LAST_8_BIT_FORMAT = 1;

  /** What runs an instruction, as AMD's manuals name it. */
  enum Unit {
    /** For inputs narrower than f32, and on gfx90a for f32 too. */
    XDL,
    SGEMM,
    DGEMM,
    /** For all that is no MFMA. */
    OTHER;

    static Unit of(MachineInstruction instruction, Target target) {
      if (!Kind.MFMA.has(instruction)) {
        return OTHER;
      } else if (Kind.MFMA_F64.has(instruction)) {
        return DGEMM;
      }
      String operation = instruction.opcode().operation();
      boolean takesF32 = operation.endsWith("F32") && !operation.endsWith("XF32");
      return takesF32 && target.has(Feature.GFX940_INSTS) ? SGEMM : XDL;
    }
  }

  private MatrixTiming() {}

  /** The passes, of four cycles each, of an MFMA or SMFMAC; the cycles of a WMMA on gfx1250. */
  public static int passes(MachineInstruction instruction, Target target) {
    boolean doubleRate = target.has(Feature.GFX940_INSTS);
    return switch (work(instruction.opcode())) {
      case "mfma-4x4" -> 2;
      case "mfma-f64-4x4", "smfmac-16x16", "mfma-16x16x32", "mfma-16x16x64", "mfma-16x16-xf32" -> 4;
      case "mfma-16x16", "mfma-16x16-bf16", "wmma", "wmma-f4" -> 8;
      case "smfmac-32x32", "mfma-32x32x16", "mfma-32x32x32", "mfma-32x32-xf32" -> 8;
      case "mfma-32x32", "wmma-int", "wmma-f32" -> 16;
      case "mfma-16x16x16" -> doubleRate ? 4 : 8;
      case "mfma-32x32x8" -> doubleRate ? 8 : 16;
      case "mfma-f64-16x16" -> target.has(Feature.GFX950_INSTS) ? 16 : 8;
      case "mfma-16x16-f8f6f4", "mfma-scale-16x16" -> mfmaHasBytes(instruction) ? 8 : 4;
      case "mfma-32x32-f8f6f4", "mfma-scale-32x32" -> mfmaHasBytes(instruction) ? 16 : 8;
      case "wmma-f8f6f4" ->
          hasBytes(instruction, OperandName.MATRIX_A_FMT, OperandName.MATRIX_B_FMT) ? 16 : 8;
      default -> 1;
    };
  }

  /** Whether it is one of gfx1250's WMMAs that run beside the VALU. */
  public static boolean runsBesideValu(MachineInstruction instruction) {
    return Kind.BACKGROUND_WMMA.has(instruction);
  }

  /** The first part of a scheduling class; an untied accumulator adds a second. */
  static String work(Opcode opcode) {
    String name = opcode.schedulingClass();
    int end = name.indexOf('+');
    return end < 0 ? name : name.substring(0, end);
  }

  private static boolean mfmaHasBytes(MachineInstruction instruction) {
    return hasBytes(instruction, OperandName.CBSZ, OperandName.BLGP);
  }

  private static boolean hasBytes(MachineInstruction instruction, OperandName a, OperandName b) {
    return instruction.immediateOr(a, 0) <= LAST_8_BIT_FORMAT
        || instruction.immediateOr(b, 0) <= LAST_8_BIT_FORMAT;
  }
}
