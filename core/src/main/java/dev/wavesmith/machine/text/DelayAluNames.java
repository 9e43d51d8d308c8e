package dev.wavesmith.machine.text;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.source.TextBuffer;

/** The operand of {@code S_DELAY_ALU} in words: {@code .id0_VALU_DEP_1_skip_NEXT_id1_NONE}. */
final class DelayAluNames {
  private static final String OPCODE = "S_DELAY_ALU";
  private static final int SKIP_SHIFT = 4;
  private static final int SECOND_SHIFT = 7;
  private static final int DEPENDENCIES = 16;
  private static final int SKIPS = 8;

  private DelayAluNames() {}

  static boolean appliesTo(Opcode opcode) {
    return opcode.name().equals(OPCODE);
  }

  private static String dependency(int id) {
    return id == 0
        ? "NONE"
        : id < 5 ? "VALU_DEP_" + id : id < 8 ? "TRANS32_DEP_" + (id - 4) : "SALU_CYCLE_" + (id - 8);
  }

  private static String skip(int count) {
    return count == 0 ? "SAME" : count == 1 ? "NEXT" : "SKIP_" + (count - 1);
  }

  static void print(long value, TextBuffer out) {
    int skip = (int) (value >> SKIP_SHIFT) & (SKIPS - 1);
    int second = (int) (value >> SECOND_SHIFT) & (DEPENDENCIES - 1);
    out.append(".id0_").append(dependency((int) value & (DEPENDENCIES - 1)));
    if (skip != 0 || second != 0) {
      out.append("_skip_").append(skip(skip)).append("_id1_").append(dependency(second));
    }
  }

  /** Reads the words, from the dot on. */
  static long read(MirLexer lexer, Opcode opcode) {
    int start = lexer.start;
    lexer.next();
    String text = lexer.token == MirLexer.WORD && appliesTo(opcode) ? lexer.word.text : "";
    int skipAt = text.indexOf("_skip_");
    int secondAt = text.indexOf("_id1_", skipAt + "_skip_".length());
    int value = -1;
    if (text.startsWith("id0_") && skipAt < 0) {
      value = find(text.substring(4), false);
    } else if (text.startsWith("id0_") && skipAt >= 4 && secondAt >= 0) {
      // A part that is not found is -1, which keeps the whole negative.
      value =
          find(text.substring(4, skipAt), false)
              | find(text.substring(skipAt + 6, secondAt), true) << SKIP_SHIFT
              | find(text.substring(secondAt + 5), false) << SECOND_SHIFT;
    }
    if (value < 0) {
      throw lexer.errorAt(
          start,
          appliesTo(opcode)
              ? "Could not decode the delay; expected .id0_<delay>[_skip_<count>_id1_<delay>]"
              : "expected a machine operand");
    }
    lexer.next();
    return value;
  }

  private static int find(String name, boolean isSkip) {
    for (int value = 0; value < (isSkip ? SKIPS : DEPENDENCIES); value++) {
      if (name.equals(isSkip ? skip(value) : dependency(value))) {
        return value;
      }
    }
    return -1;
  }
}
