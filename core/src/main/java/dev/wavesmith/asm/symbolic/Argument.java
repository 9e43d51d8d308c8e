package dev.wavesmith.asm.symbolic;

import dev.wavesmith.isa.symbolic.NameTable;

/** A value inside an operand, with its place, for checks that wait until all of it is read. */
record Argument(int position, long value, boolean named) {
  /** The position of an argument that was left out. */
  private static final int NOWHERE = -1;

  static Argument omitted(long value) {
    return new Argument(NOWHERE, value, false);
  }

  static Argument number(OperandReader in) {
    return new Argument(in.position(), in.absolute(), false);
  }

  /** Reads one of the names, which the target may lack, or else a number. */
  static Argument nameOrNumber(OperandReader in, NameTable names, String what) {
    int position = in.position();
    int value = in.lookUp(names);
    if (value == OperandReader.UNKNOWN) {
      return new Argument(position, in.absoluteOr(what, names), false);
    }
    in.advance();
    return new Argument(position, value, true);
  }

  boolean isGiven() {
    return position != NOWHERE;
  }

  boolean isUnsupported() {
    return named && value == OperandReader.UNSUPPORTED;
  }
}
