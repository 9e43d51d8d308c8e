package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.operand.NameTable;
import java.util.List;

/** A value inside an operand, with its place, for checks that wait until all of it is read. */
record Argument(int position, long value, boolean named) {
  /** The position of an argument that was left out. */
  private static final int NOWHERE = -1;

  static Argument omitted(long value) {
    return new Argument(NOWHERE, value, false);
  }

  /** Reads what follows the brace of <code>{name: 1, other: 2}</code> into the named fields. */
  static void readStructure(OperandReader in, List<String> names, Argument[] fields) {
    if (in.skip(Token.RIGHT_BRACE)) {
      return;
    }
    do {
      int start = in.position();
      in.expectName("field name expected");
      in.expect(Token.COLON, "colon expected");
      int index = names.indexOf(in.nameAt(start));
      if (index < 0) {
        throw in.unknownName(start, "unknown field", names);
      }
      if (fields[index].isGiven()) {
        throw in.error(start, "duplicate field");
      }
      fields[index] = Argument.number(in);
    } while (in.skip(Token.COMMA));
    in.expect(Token.RIGHT_BRACE, "comma or closing brace expected");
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
