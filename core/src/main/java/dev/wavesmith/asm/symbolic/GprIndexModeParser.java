package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.operand.GprIndexMode;

/** Reads {@code gpr_idx(SRC0, DST)} or a number. */
public final class GprIndexModeParser {
  private GprIndexModeParser() {}

  public static long parse(OperandReader in) {
    if (!in.skipPrefix("gpr_idx", Token.LEFT_PAREN)) {
      return in.inRange(0, 15, "invalid immediate: only 4-bit values are legal");
    }
    int modes = 0;
    while (!in.skip(Token.RIGHT_PAREN)) {
      if (modes != 0) {
        in.expect(Token.COMMA, "expected a comma or a closing parenthesis");
      }
      int bit = in.lookUp(GprIndexMode.NAMES);
      if (bit < 0) {
        String message =
            "expected a VGPR index mode" + (modes == 0 ? " or a closing parenthesis" : "");
        throw in.unknownName(in.position(), message, GprIndexMode.NAMES);
      }
      if ((modes & 1 << bit) != 0) {
        throw in.error(in.position(), "duplicate VGPR index mode");
      }
      in.advance();
      modes |= 1 << bit;
    }
    return modes;
  }
}
