package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.operand.NamedChoice;

/** Reads a modifier such as {@code dst_sel:WORD_1} or {@code matrix_a_fmt:2}. */
public final class ChoiceParser {
  private ChoiceParser() {}

  public static long tryParse(OperandReader in, NamedChoice choice) {
    if (!in.skipPrefix(choice.text(), Token.COLON)) {
      return OperandReader.ABSENT;
    }
    int start = in.position();
    boolean named = in.atName();
    long value = named ? in.lookUp(choice.names()) : in.absolute();
    if (value < 0 || value >= choice.names().size()) {
      throw in.unknownName(start, "invalid " + choice.text() + " value", choice.names());
    }
    if (named) {
      in.advance();
    }
    return value;
  }
}
