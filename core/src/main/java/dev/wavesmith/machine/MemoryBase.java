package dev.wavesmith.machine;

import dev.wavesmith.ir.IrValue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a memory access is relative to.
 *
 * @param kind which of the other components applies
 * @param value the pointer of {@link Kind#IR_VALUE}, or the callee of {@link Kind#CALL_ENTRY}
 * @param stackObject the object of {@link Kind#STACK_OBJECT}
 * @param name the name of {@link Kind#CUSTOM}, or an external symbol of {@link Kind#CALL_ENTRY}
 */
public record MemoryBase(
    Kind kind, @Nullable IrValue value, @Nullable StackObject stackObject, String name) {
  /** The kinds of base. All but the first two are memory that IR cannot name. */
  public enum Kind {
    UNKNOWN,
    IR_VALUE,
    STACK_OBJECT,
    STACK,
    GOT,
    JUMP_TABLE,
    CONSTANT_POOL,
    CALL_ENTRY,
    CUSTOM
  }

  public static final MemoryBase UNKNOWN = of(Kind.UNKNOWN);

  public static MemoryBase of(Kind kind) {
    return new MemoryBase(kind, null, null, "");
  }

  public static MemoryBase of(IrValue pointer) {
    return new MemoryBase(Kind.IR_VALUE, pointer, null, "");
  }

  public static MemoryBase of(StackObject object) {
    return new MemoryBase(Kind.STACK_OBJECT, null, object, "");
  }

  // Written out, because a record's generated methods cost tens of milliseconds at first use.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MemoryBase base
        && kind == base.kind
        && Objects.equals(value, base.value)
        && stackObject == base.stackObject
        && name.equals(base.name);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, value, stackObject, name);
  }
}
