package dev.wavesmith.asm.symbolic;

import static dev.wavesmith.isa.Generation.GFX10;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.operand.Dpp;

/** Reads the controls of DPP and DPP8. */
public final class LaneControlParser {
  private LaneControlParser() {}

  /** Reads {@code quad_perm:[...]}, {@code row_shl:1} and the like, if the target has them. */
  public static long tryParseDpp(OperandReader in) {
    for (int i = 0; i < Dpp.ALL.size(); i++) {
      Dpp control = Dpp.ALL.get(i);
      if (control.isOn(in.target()) && in.skip(control.text())) {
        return control.takesArgument() ? readArgument(in, control) : control.encode(0);
      }
    }
    return OperandReader.ABSENT;
  }

  private static int readArgument(OperandReader in, Dpp control) {
    in.expect(Token.COLON, "expected a colon");
    if (control == Dpp.QUAD_PERM) {
      return readLanes(in, 4, 2, "expected a 2-bit value");
    }
    int start = in.position();
    int code = control.encode(in.absolute());
    if (code < 0) {
      throw in.error(
          start, "invalid " + control.text() + " value", "use " + control.describeArguments());
    }
    return code;
  }

  public static long tryParseDpp8(OperandReader in) {
    return in.target().isAtLeast(GFX10) && in.skipPrefix("dpp8", Token.COLON)
        ? readLanes(in, 8, 3, "expected a 3-bit value")
        : OperandReader.ABSENT;
  }

  private static int readLanes(OperandReader in, int count, int width, String tooLarge) {
    in.expect(Token.LEFT_BRACKET, "expected an opening square bracket");
    int lanes = 0;
    for (int lane = 0; lane < count; lane++) {
      if (lane > 0) {
        in.expect(Token.COMMA, "expected a comma");
      }
      lanes |= in.inRange(0, count - 1, tooLarge) << (lane * width);
    }
    in.expect(Token.RIGHT_BRACKET, "expected a closing square bracket");
    return lanes;
  }
}
