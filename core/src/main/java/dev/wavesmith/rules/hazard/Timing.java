package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How many cycles instructions take on a GPU, as LLVM's scheduling models price them. */
public final class Timing {
  // The columns of the table.
  private static final int QUARTER_RATE = 0;
  private static final int HALF_RATE = 1;
  private static final int FULL_RATE = 2;
  private static final int GFX10 = 3;
  private static final int GFX11 = 4;
  private static final int GFX1250 = 5;

  private final Target target;
  private final int column;

  private Timing(Target target, int column) {
    this.target = target;
    this.column = column;
  }

  /** The model of a target, or null if no GPU was named. */
  public static @Nullable Timing of(Target target) {
    if (target.gpu() == Gpu.DEFAULT) {
      return null;
    }
    int column =
        switch (target.generation()) {
          case GFX12, GFX11 -> target.has(Feature.GFX1250_INSTS) ? GFX1250 : GFX11;
          case GFX10 -> GFX10;
          case GFX9 -> target.has(Feature.GFX90A_INSTS) ? FULL_RATE : QUARTER_RATE;
          case GFX8 -> QUARTER_RATE;
          case GFX7, GFX6 -> target.has(Feature.HALF_RATE_64_OPS) ? HALF_RATE : QUARTER_RATE;
        };
    return new Timing(target, column);
  }

  /** The cycles until one result of a kind of work is ready. */
  public int latency(String work) {
    return switch (work) {
      case "salu" -> pick(1, 1, 1, 2, 2, 2);
      case "salu-float" -> 4;
      case "branch" -> pick(8, 8, 8, 32, 32, 32);
      case "barrier" -> pick(500, 500, 500, 2000, 2000, 2000);
      case "export" -> pick(4, 4, 4, 16, 16, 16);
      case "lds", "smem" -> pick(5, 5, 5, 20, 20, 20);
      case "vmem" -> pick(80, 80, 80, 320, 320, 320);
      case "valu64" -> pick(2, 2, 1, 6, 6, 7);
      case "float-cvt" -> pick(4, 4, 4, 5, 5, 5);
      case "float-fma" -> pick(16, 1, 1, 5, 5, 5);
      case "int-mul" -> pick(4, 4, 1, 8, 8, 11);
      case "quarter" -> pick(4, 4, 4, 8, 8, 6);
      case "double" -> pick(16, 4, 1, 22, 38, 32);
      case "double-add" -> pick(8, 2, 1, 22, 38, 32);
      case "double-cvt" -> pick(4, 4, 1, 22, 38, 32);
      case "trans32" -> pick(4, 4, 4, 10, 10, 7);
      case "trans64" -> pick(16, 4, 4, 24, 40, 38);
      case "pseudo-scalar-trans" -> pick(7, 7, 7, 7, 7, 8);
      case "none" -> 1;
      default -> pick(1, 1, 1, 5, 5, 5);
    };
  }

  private int pick(int... byColumn) {
    return byColumn[column];
  }

  /** The cycles until all results of an instruction or a bundle are ready. */
  public int latency(MachineInstruction instruction) {
    int longest = 0;
    if (instruction.is(Op.BUNDLE)) {
      int members = 0;
      for (MachineInstruction at = instruction.next();
          at != null && at.isBundledWithPrevious();
          at = at.next()) {
        longest = Math.max(longest, latency(at));
        members++;
      }
      return longest + members - 1;
    } else if (instruction.has(Trait.META)) {
      return 0;
    } else if (usesMatrixUnit(instruction)) {
      return MatrixTiming.passes(instruction, target);
    }
    for (String work : instruction.opcode().schedulingClass().split("\\+", -1)) {
      longest = Math.max(longest, latency(work));
    }
    return longest;
  }

  /** The cycles for which an instruction keeps its unit from taking another. */
  public int issueCycles(MachineInstruction instruction) {
    if (usesMatrixUnit(instruction)) {
      return MatrixTiming.passes(instruction, target);
    }
    List<String> works = List.of(instruction.opcode().schedulingClass().split("\\+", -1));
    return Collections.frequency(works, works.get(0));
  }

  public boolean usesMatrixUnit(MachineInstruction instruction) {
    String work = instruction.opcode().schedulingClass();
    return work.contains("mfma") || (column == GFX1250 && work.startsWith("wmma"));
  }
}
