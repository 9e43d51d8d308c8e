package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.LocalValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pointer as a root, a constant number of bytes, and a multiple of each of some variables.
 *
 * @param strides the bytes that each variable counts for
 */
record Displacement(IrValue root, long bytes, Map<IrValue, Long> strides) {
  private static final int MOST_STEPS = 6;

  static Displacement of(IrValue pointer) {
    Displacement sum = new Displacement(pointer, 0, Map.of());
    for (int steps = 0; steps < MOST_STEPS; steps++) {
      Displacement further = sum.root instanceof LocalValue step ? sum.through(step) : null;
      if (further == null) {
        break;
      }
      sum = further;
    }
    return sum;
  }

  /** The same pointer from the base of its root, or null unless that is a getelementptr. */
  private @Nullable Displacement through(LocalValue step) {
    IrType type = step.elementType();
    if (type == null || !step.opcode().equals("getelementptr") || step.operands().isEmpty()) {
      return null;
    }
    long offset = bytes;
    Map<IrValue, Long> variables = new HashMap<>(strides);
    for (int i = 1; i < step.operands().size(); i++) {
      IrValue index = step.operands().get(i);
      Long constant = constant(index);
      if (i > 1 && type.kind() == IrType.Kind.STRUCT) {
        if (constant == null || constant < 0 || constant >= type.members().size()) {
          return null;
        }
        offset += type.memberOffset(constant.intValue());
        type = type.members().get(constant.intValue());
        continue;
      } else if (i > 1 && type.members().isEmpty()) {
        return null;
      }
      type = i > 1 ? type.element() : type;
      if (constant != null) {
        offset += constant * type.allocationSize();
      } else {
        offset += addVariable(index, type.allocationSize(), step.type().sizeInBits(), variables);
      }
    }
    return new Displacement(step.operands().get(0), offset, variables);
  }

  /**
   * Adds an index, and gives its constant part in bytes. Only arithmetic that is as wide as the
   * address is taken apart, since narrower arithmetic may wrap on its own.
   */
  private static long addVariable(
      IrValue index, long size, long bits, Map<IrValue, Long> variables) {
    IrValue variable = index;
    long stride = size;
    long offset = 0;
    for (int steps = 0; steps < MOST_STEPS && variable instanceof LocalValue sum; steps++) {
      Long constant = sum.operands().size() == 2 ? constant(sum.operands().get(1)) : null;
      if (constant == null || sum.type().sizeInBits() != bits) {
        break;
      } else if (sum.opcode().equals("add")) {
        offset += stride * constant;
      } else if (sum.opcode().equals("mul")) {
        stride *= constant;
      } else if (sum.opcode().equals("shl") && constant >= 0 && constant < bits) {
        stride <<= constant;
      } else {
        break;
      }
      variable = sum.operands().get(0);
    }
    variables.put(variable, variables.getOrDefault(variable, 0L) + stride);
    return offset;
  }

  private static @Nullable Long constant(IrValue value) {
    if (!(value instanceof IrConstant number) || number.kind() != IrConstant.Kind.INTEGER) {
      return null;
    }
    int unused = Math.max(Long.SIZE - (int) number.type().sizeInBits(), 0);
    return (number.bits().longValue() << unused) >> unused;
  }

  /**
   * Whether this many bytes here may overlap that many at another pointer with the same root. The
   * variables that do not cancel fix the distance only modulo the power of two that they share.
   */
  boolean mayOverlap(long size, Displacement other, long otherSize) {
    int bits = (int) Math.min(root.type().sizeInBits(), Long.SIZE - 2);
    long differences = 1L << bits;
    for (Displacement side : List.of(this, other)) {
      for (IrValue variable : side.strides.keySet()) {
        differences |=
            strides.getOrDefault(variable, 0L) - other.strides.getOrDefault(variable, 0L);
      }
    }
    long period = Long.lowestOneBit(differences);
    long distance = (other.bytes - bytes) & (period - 1);
    return distance < size || period - distance < otherSize;
  }
}
