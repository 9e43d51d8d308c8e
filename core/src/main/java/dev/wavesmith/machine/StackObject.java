package dev.wavesmith.machine;

import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import org.jspecify.annotations.Nullable;

/** One object in a function's stack frame. */
public final class StackObject {
  /** What an object is for. */
  public enum Kind {
    DEFAULT,
    SPILL_SLOT,
    VARIABLE_SIZED
  }

  private final int id;
  private final boolean fixed;

  public Kind kind = Kind.DEFAULT;

  /** The {@code alloca} that the object stands for. */
  public @Nullable LocalValue allocation;

  public long offset;
  public long size;
  public long alignment = 1;

  /** Which stack holds the object: {@code default}, {@code sgpr-spill} or {@code noalloc}. */
  public String stackId = "default";

  public boolean immutable;
  public boolean aliased;
  public @Nullable PhysicalRegister calleeSavedRegister;
  public boolean calleeSavedRestored = true;

  /** The offset in the block of locals that is laid out early, if the object is in it. */
  public @Nullable Long localOffset;

  public @Nullable Metadata debugVariable;
  public @Nullable Metadata debugExpression;
  public @Nullable Metadata debugLocation;

  StackObject(int id, boolean fixed) {
    this.id = id;
    this.fixed = fixed;
  }

  /** The order of creation among the fixed objects, or among the others. */
  public int id() {
    return id;
  }

  /** Whether the caller decides the object's place, as for an argument on the stack. */
  public boolean isFixed() {
    return fixed;
  }

  /** The name of the {@code alloca}, or the empty string. */
  public String name() {
    return allocation == null ? "" : allocation.name();
  }
}
