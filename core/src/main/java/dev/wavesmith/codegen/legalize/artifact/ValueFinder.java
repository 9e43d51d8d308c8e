package dev.wavesmith.codegen.legalize.artifact;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.isa.opcode.Op.G_INSERT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.codegen.legalize.rule.Step;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import org.jspecify.annotations.Nullable;

/**
 * Finds the earliest register that holds exactly some bits of a value, looking through artifacts.
 */
final class ValueFinder {
  /** Keeps the work on long chains of artifacts linear. */
  private static final int MAX_DEPTH = 200;

  private final Combination c;

  /** The earliest register passed so far that holds the bits. */
  private @Nullable VirtualRegister best;

  ValueFinder(Combination combination) {
    c = combination;
  }

  /**
   * A register with the bits of the value, which may be the value itself; or null. It may move the
   * builder.
   */
  @Nullable VirtualRegister find(VirtualRegister value) {
    best = null;
    return c.leavesCopies
        ? null
        : search(value, 0, value.genericType().bits(), value.genericType(), 0);
  }

  /** Another register with the same bits and the same type, or null. */
  @Nullable VirtualRegister findEqual(VirtualRegister value) {
    VirtualRegister found = find(value);
    return found != null && found != value && found.genericType().equals(value.genericType())
        ? found
        : null;
  }

  /** Undefined bits are given as a value of the type {@code undefined}, whatever their number. */
  private @Nullable VirtualRegister search(
      VirtualRegister copy, int start, int size, LowLevelType undefined, int depth) {
    VirtualRegister value = Values.origin(copy);
    MachineInstruction def = Values.definition(value);
    if (def == null || depth > MAX_DEPTH) {
      return best;
    }
    switch (def.opcode().id()) {
      case G_UNMERGE_VALUES -> {
        int bits = value.genericType().bits();
        int offset = Values.resultIndex(def, value) * bits;
        VirtualRegister found =
            search(Values.lastSource(def), offset + start, size, undefined, depth + 1);
        return found != null ? found : start == 0 && size == bits ? value : best;
      }
      case G_CONCAT_VECTORS -> {
        int bits = def.type(1).bits();
        return within(def.reg(1 + start / bits), start % bits, size, depth);
      }
      case G_BUILD_VECTOR -> {
        return elements(def, start, size);
      }
      case G_INSERT -> {
        int from = (int) def.operand(3).immediate();
        int to = from + def.type(2).bits();
        if (start + size <= from || to <= start) {
          return search(def.reg(1), start, size, def.type(1), depth + 1);
        }
        return from <= start && start + size <= to
            ? within(def.reg(2), start - from, size, depth)
            : null;
      }
      case G_TRUNC, G_ANYEXT, G_SEXT, G_ZEXT -> {
        return def.type(1).isScalar() ? within(def.reg(1), start, size, depth) : best;
      }
      case G_IMPLICIT_DEF -> {
        c.b.moveBefore(def);
        return value.genericType().equals(undefined) ? value : c.b.undef(undefined);
      }
      default -> {
        return best;
      }
    }
  }

  private @Nullable VirtualRegister within(VirtualRegister source, int start, int size, int depth) {
    int bits = source.genericType().bits();
    if (start + size > bits) {
      return best;
    }
    best = size == bits ? source : best;
    return search(source, start, size, source.genericType(), depth + 1);
  }

  /** One element of a built vector, or a new vector of several if that is legal. */
  private @Nullable VirtualRegister elements(MachineInstruction vector, int start, int size) {
    LowLevelType element = vector.type(1);
    if (start % element.bits() != 0 || size % element.bits() != 0) {
      return best;
    }
    int first = 1 + start / element.bits();
    int count = size / element.bits();
    if (count == 1 || count == vector.type(0).count()) {
      return vector.reg(count == 1 ? first : 0);
    }
    if (c.step(G_BUILD_VECTOR, element.withCount(count), element) != Step.LEGAL) {
      return best;
    }
    c.b.moveBefore(vector);
    return c.b.merge(element.withCount(count), vector.regs(first, first + count));
  }
}
