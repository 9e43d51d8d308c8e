package dev.wavesmith.passes.late.schedule;

import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryOperand;

/** Says whether two accesses may touch the same bytes, from what their memory operands point to. */
final class Aliasing {
  /** A pointer as a constant number of bytes from another. */
  private record Displaced(IrValue root, long bytes) {
    private static final int MOST_STEPS = 6;

    static Displaced of(IrValue pointer) {
      IrValue root = pointer;
      long bytes = 0;
      for (int steps = 0; steps < MOST_STEPS && root instanceof LocalValue step; steps++) {
        IrType element = step.elementType();
        if (element == null
            || !step.opcode().equals("getelementptr")
            || step.operands().size() != 2
            || !(step.operands().get(1) instanceof IrConstant index)
            || index.kind() != IrConstant.Kind.INTEGER) {
          break;
        }
        int unused = Math.max(Long.SIZE - (int) index.type().sizeInBits(), 0);
        bytes += ((index.bits().longValue() << unused) >> unused) * element.allocationSize();
        root = step.operands().get(0);
      }
      return new Displaced(root, bytes);
    }
  }

  private Aliasing() {}

  static boolean mayOverlap(MemoryOperand one, MemoryOperand other) {
    if (one.base().kind() == MemoryBase.Kind.UNKNOWN
        || other.base().kind() == MemoryBase.Kind.UNKNOWN) {
      return true;
    } else if (one.base().equals(other.base())) {
      return rangesOverlap(one, other, 0);
    }
    IrValue pointer = one.base().value();
    IrValue otherPointer = other.base().value();
    if (pointer == null || otherPointer == null) {
      // The stack objects that an operand can name are distinct, and IR cannot reach them.
      return one.base().stackObject() == null && other.base().stackObject() == null;
    }
    Displaced first = Displaced.of(pointer);
    Displaced second = Displaced.of(otherPointer);
    if (first.root.equals(second.root)) {
      return rangesOverlap(one, other, second.bytes - first.bytes);
    }
    IrValue object = pointer.underlyingObject();
    IrValue otherObject = otherPointer.underlyingObject();
    boolean distinct =
        (isIdentified(object) && isIdentified(otherObject))
            || (isArgument(object) && isOwn(otherObject))
            || (isArgument(otherObject) && isOwn(object));
    return !isUndefined(pointer)
        && !isUndefined(otherPointer)
        && (!distinct || object.equals(otherObject));
  }

  /** Compares two accesses, given how far the second's base is beyond the first's. */
  private static boolean rangesOverlap(MemoryOperand one, MemoryOperand other, long baseDistance) {
    long distance = baseDistance + other.offset() - one.offset();
    return one.size() < 0
        || other.size() < 0
        || (distance < one.size() && -distance < other.size());
  }

  private static boolean isUndefined(IrValue value) {
    return value instanceof IrConstant constant
        && (constant.kind() == IrConstant.Kind.UNDEF || constant.kind() == IrConstant.Kind.POISON);
  }

  private static boolean isIdentified(IrValue object) {
    return object instanceof GlobalVariable || isOwn(object);
  }

  private static boolean isArgument(IrValue object) {
    return object instanceof LocalValue local && local.kind() == LocalValue.Kind.ARGUMENT;
  }

  /** Whether only this function's own pointers reach the object. */
  private static boolean isOwn(IrValue object) {
    return object instanceof LocalValue local
        && (local.opcode().equals("alloca")
            || (isArgument(local) && local.attributes().has("noalias")));
  }
}
