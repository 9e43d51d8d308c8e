package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.build.Parts;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes the number of elements of an operation that treats each element by itself. Operands that
 * are not vectors, such as a predicate or one condition for all elements, are kept as they are.
 */
public final class ElementWise {
  private ElementWise() {}

  /**
   * Repeats the operation on parts with as many elements as {@code type}; the last may have fewer.
   */
  public static void split(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    int defs = mi.defCount();
    int size = type.count();
    int total = mi.type(0).count();
    Unsupported.unless(size < total);
    List<List<VirtualRegister>> parts = new ArrayList<>();
    for (int i = 0; i < mi.operandCount(); i++) {
      Unsupported.unless(!isVector(mi.operand(i)) || mi.type(i).count() == total);
      parts.add(
          i >= defs && isVector(mi.operand(i))
              ? Parts.splitVector(b, mi.reg(i), size)
              : new ArrayList<>());
    }
    for (int part = 0; part * size < total; part++) {
      List<LowLevelType> results = new ArrayList<>();
      for (int i = 0; i < defs; i++) {
        results.add(mi.type(i).withCount(Math.min(size, total - part * size)));
      }
      Operand[] sources = new Operand[mi.operandCount() - defs];
      for (int i = defs; i < mi.operandCount(); i++) {
        sources[i - defs] =
            parts.get(i).isEmpty() ? mi.operand(i).copy() : Builder.use(parts.get(i).get(part));
      }
      MachineInstruction piece =
          b.withFlags(mi.flags()).instruction(mi.opcode().id(), results, sources);
      for (int i = 0; i < defs; i++) {
        parts.get(i).add(piece.reg(i));
      }
    }
    for (int i = 0; i < defs; i++) {
      Parts.join(b, mi.reg(i), parts.get(i));
    }
  }

  /** Does the operation on as many elements as {@code type} has, the extra ones undefined. */
  public static void pad(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type) {
    for (int i = mi.defCount(); i < mi.operandCount(); i++) {
      if (isVector(mi.operand(i))) {
        Operands.padSource(b, mi, i, type.count());
      }
    }
    for (int i = 0; i < mi.defCount(); i++) {
      b.moveBefore(mi);
      Operands.padResult(b, mi, i, type.count());
    }
  }

  private static boolean isVector(Operand operand) {
    LowLevelType type = operand.type();
    return type != null && type.isVector();
  }
}
