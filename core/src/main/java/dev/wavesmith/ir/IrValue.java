package dev.wavesmith.ir;

import org.jspecify.annotations.Nullable;

/** Anything that an IR instruction or a memory operand can name. */
public abstract sealed class IrValue permits GlobalValue, LocalValue, IrConstant {
  IrValue() {}

  /** The value's type. Of an instruction it is known only where the text states it. */
  public abstract IrType type();

  /** The object that this pointer is derived from by offsets and casts, as far as can be seen. */
  public final IrValue underlyingObject() {
    IrValue value = this;
    // The limit is LLVM's, and also ends cycles, which unreachable code may hold.
    for (int steps = 0; steps < 10; steps++) {
      IrValue base = value.derivedFrom();
      if (base == null) {
        break;
      }
      value = base;
    }
    return value;
  }

  /** The pointer that this one is an offset from or a cast of. */
  public @Nullable IrValue derivedFrom() {
    return null;
  }

  static boolean keepsObject(String opcode) {
    return opcode.equals("getelementptr")
        || opcode.equals("bitcast")
        || opcode.equals("addrspacecast");
  }
}
