package dev.wavesmith.passes.late.schedule;

import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryOperand;

/** Says whether two accesses may touch the same bytes, from what their memory operands point to. */
final class Aliasing {
  private Aliasing() {}

  static boolean mayOverlap(MemoryOperand one, MemoryOperand other) {
    if (one.base().kind() == MemoryBase.Kind.UNKNOWN
        || other.base().kind() == MemoryBase.Kind.UNKNOWN) {
      return true;
    } else if (one.base().equals(other.base())) {
      MemoryOperand lower = one.offset() <= other.offset() ? one : other;
      return one.size() < 0
          || other.size() < 0
          || lower.offset() + lower.size() > Math.max(one.offset(), other.offset());
    }
    IrValue pointer = one.base().value();
    IrValue otherPointer = other.base().value();
    if (pointer == null || otherPointer == null) {
      // The stack objects that an operand can name are distinct, and IR cannot reach them.
      return one.base().stackObject() == null && other.base().stackObject() == null;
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
