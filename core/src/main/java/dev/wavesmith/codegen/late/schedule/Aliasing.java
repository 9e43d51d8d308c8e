package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrConstant;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrType;
import dev.wavesmith.ir.IrValue;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryOperand;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says whether two accesses may touch the same bytes, from what their memory operands point to. */
final class Aliasing {
  /** A pointer that may come from more objects than this may come from any. */
  private static final int MOST_ORIGINS = 16;

  private final IrFunction function;
  private final IdentityHashMap<IrValue, Displacement> displacements = new IdentityHashMap<>();
  private final IdentityHashMap<IrValue, Set<IrValue>> origins = new IdentityHashMap<>();
  private @Nullable Set<IrValue> escaped;

  /** Whether a pointer has escaped whose origins are too many or too far to follow. */
  private boolean anyMayHaveEscaped;

  Aliasing(IrFunction function) {
    this.function = function;
  }

  boolean mayOverlap(MemoryOperand one, MemoryOperand other) {
    if (one.base().kind() == MemoryBase.Kind.UNKNOWN
        || other.base().kind() == MemoryBase.Kind.UNKNOWN) {
      return true;
    } else if (one.base().equals(other.base())) {
      long distance = other.offset() - one.offset();
      return one.size() < 0
          || other.size() < 0
          || (distance < one.size() && -distance < other.size());
    }
    IrValue pointer = one.base().value();
    IrValue otherPointer = other.base().value();
    if (pointer == null || otherPointer == null) {
      // The stack objects that an operand can name are distinct, and IR cannot reach them.
      return one.base().stackObject() == null && other.base().stackObject() == null;
    }
    if (isUndefined(pointer) || isUndefined(otherPointer)) {
      return false;
    }
    Displacement first = displacement(pointer);
    Displacement second = displacement(otherPointer);
    if (first.root().equals(second.root())) {
      // Both ranges are taken to start at the lower of the two offsets.
      long start = Math.min(one.offset(), other.offset());
      return one.size() < 0
          || other.size() < 0
          || first.mayOverlap(
              one.offset() - start + one.size(), second, other.offset() - start + other.size());
    }
    for (IrValue object : origins(pointer)) {
      for (IrValue otherObject : origins(otherPointer)) {
        if (object.equals(otherObject)
            || !(excludes(object, otherObject) || excludes(otherObject, object))) {
          return true;
        }
      }
    }
    return false;
  }

  private Displacement displacement(IrValue pointer) {
    Displacement known = displacements.get(pointer);
    if (known == null) {
      known = Displacement.of(pointer);
      displacements.put(pointer, known);
    }
    return known;
  }

  /** The objects that a pointer may be derived from, through offsets, casts, phis and selects. */
  private Set<IrValue> origins(IrValue pointer) {
    Set<IrValue> objects = origins.get(pointer);
    if (objects != null) {
      return objects;
    }
    objects = new HashSet<>();
    Set<IrValue> seen = new HashSet<>();
    Deque<IrValue> pending = new ArrayDeque<>(List.of(pointer));
    while (!pending.isEmpty()) {
      IrValue object = pending.pop().underlyingObject();
      if (!seen.add(object)) {
        continue;
      }
      if (object instanceof LocalValue choice && isChoice(choice) && seen.size() < MOST_ORIGINS) {
        for (IrValue operand : choice.operands()) {
          if (operand.type().kind() == IrType.Kind.POINTER || isUntyped(operand)) {
            pending.add(operand);
          }
        }
      } else {
        objects.add(object);
      }
    }
    origins.put(pointer, objects);
    return objects;
  }

  private static boolean isChoice(LocalValue value) {
    return value.opcode().equals("phi") || value.opcode().equals("select");
  }

  /** The reader does not work out the type of what is taken from an aggregate. */
  private static boolean isUntyped(IrValue value) {
    return value instanceof LocalValue local && local.opcode().equals("extractvalue");
  }

  /** Whether the first object cannot be the second, which is another value. */
  private boolean excludes(IrValue object, IrValue other) {
    return (isIdentified(object) && isIdentified(other))
        || (isOwn(object)
            && (isArgument(other) || (comesFromOutside(other) && !hasEscaped(object))));
  }

  /** Whether a pointer could be to one of the function's own objects only if that had escaped. */
  private static boolean comesFromOutside(IrValue pointer) {
    return pointer instanceof LocalValue local
        && switch (local.opcode()) {
          case "load", "inttoptr", "extractvalue", "call" -> true;
          default -> false;
        };
  }

  /** Whether the address is used for anything but reaching the object. */
  private boolean hasEscaped(IrValue object) {
    if (escaped == null) {
      escaped = new HashSet<>();
      for (LocalValue user : function.body()) {
        for (int i = 0; i < user.operands().size(); i++) {
          IrValue operand = user.operands().get(i);
          if (operand.type().kind() == IrType.Kind.POINTER && !onlyDereferences(user, i)) {
            escaped.addAll(origins(operand));
          }
        }
      }
      for (IrValue origin : escaped) {
        anyMayHaveEscaped |=
            origin instanceof LocalValue local && (isChoice(local) || local.derivedFrom() != null);
      }
    }
    return escaped.contains(object) || anyMayHaveEscaped;
  }

  private static boolean onlyDereferences(LocalValue user, int operand) {
    return switch (user.opcode()) {
      case "load", "atomicrmw", "cmpxchg" -> operand == 0;
      case "store" -> operand == 1;
      case "call" ->
          user.operands().get(0) instanceof GlobalValue callee
              && callee.name().startsWith("llvm.lifetime.");
      default ->
          isChoice(user)
              || (operand == 0
                  && user.derivedFrom() != null
                  && user.type().kind() == IrType.Kind.POINTER);
    };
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
