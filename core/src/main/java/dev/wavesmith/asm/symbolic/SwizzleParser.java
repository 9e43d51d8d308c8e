package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.operand.Swizzle;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code offset:swizzle(MODE, ...)} or {@code offset:N}. */
public final class SwizzleParser {
  private SwizzleParser() {}

  public static long tryParse(OperandReader in) {
    if (!in.skip("offset")) {
      return OperandReader.ABSENT;
    }
    in.expect(Token.COLON, "expected a colon");
    if (!in.skip("swizzle")) {
      int start = in.position();
      long value = in.absoluteOr("a swizzle macro", null);
      if (value >>> 16 != 0) {
        throw in.error(start, "expected a 16-bit offset");
      }
      return value;
    }
    in.expect(Token.LEFT_PAREN, "expected a left parentheses");
    int value = readArguments(in, readMode(in));
    in.expect(Token.RIGHT_PAREN, "expected a closing parentheses");
    return value;
  }

  private static Swizzle.Mode readMode(OperandReader in) {
    List<String> names = new ArrayList<>();
    for (Swizzle.Mode mode : Swizzle.Mode.values()) {
      if (in.skip(mode.name())) {
        return mode;
      }
      names.add(mode.name());
    }
    throw in.unknownName(in.position(), "expected a swizzle mode", names);
  }

  private static int readArguments(OperandReader in, Swizzle.Mode mode) {
    int allLanes = Swizzle.LANES - 1;
    return switch (mode) {
      case QUAD_PERM -> {
        int lanes = 0;
        for (int lane = 0; lane < 4; lane++) {
          lanes |= argument(in, 0, 3, "expected a 2-bit lane id") << (2 * lane);
        }
        yield Swizzle.QUAD_PERM | lanes;
      }
      case BITMASK_PERM -> readMask(in);
      case SWAP -> Swizzle.bitMask(allLanes, 0, groupSize(in, 1, 16));
      case REVERSE -> Swizzle.bitMask(allLanes, 0, groupSize(in, 2, 32) - 1);
      case BROADCAST -> {
        int size = groupSize(in, 2, 32);
        int lane = argument(in, 0, size - 1, "lane id must be in the interval [0,group size - 1]");
        yield Swizzle.bitMask(Swizzle.LANES - size, lane, 0);
      }
      case FFT -> {
        requireFftAndRotate(in, "FFT");
        yield Swizzle.FFT | argument(in, 0, allLanes, "FFT swizzle must be in the interval [0,31]");
      }
      case ROTATE -> {
        requireFftAndRotate(in, "Rotate");
        int right = argument(in, 0, 1, "direction must be 0 (left) or 1 (right)");
        int count =
            argument(in, 0, allLanes, "number of threads to rotate must be in the interval [0,31]");
        yield Swizzle.ROTATE
            | Swizzle.ROTATE_RIGHT.place(right)
            | Swizzle.ROTATE_COUNT.place(count);
      }
    };
  }

  private static void requireFftAndRotate(OperandReader in, String mode) {
    if (!Swizzle.hasFftAndRotate(in.target())) {
      throw in.error(
          in.position(),
          mode + " mode swizzle not supported on this GPU",
          "it needs gfx9 or later");
    }
  }

  private static int argument(OperandReader in, int min, int max, String message) {
    in.expect(Token.COMMA, "expected a comma");
    return in.inRange(min, max, message);
  }

  private static int groupSize(OperandReader in, int min, int max) {
    in.expect(Token.COMMA, "expected a comma");
    int start = in.position();
    int size = in.inRange(min, max, "group size must be in the interval [" + min + "," + max + "]");
    if (Integer.bitCount(size) != 1) {
      throw in.error(start, "group size must be a power of two");
    }
    return size;
  }

  private static int readMask(OperandReader in) {
    in.expect(Token.COMMA, "expected a comma");
    int start = in.position();
    String mask = in.expectString("expected a string");
    String hint = "write 0, 1, p (preserve) or i (invert) for each of the five bits of a lane";
    if (mask.length() != Swizzle.LANE_BITS) {
      throw in.error(start, "expected a 5-character mask", hint);
    }
    int fromSet = 0;
    int fromClear = 0;
    for (int i = 0; i < mask.length(); i++) {
      int results = Swizzle.MASK_LETTERS.indexOf(mask.charAt(i));
      if (results < 0) {
        throw in.error(start, "invalid mask", hint);
      }
      fromSet = fromSet << 1 | results >> 1;
      fromClear = fromClear << 1 | (results & 1);
    }
    return Swizzle.bitMask(fromSet ^ fromClear, fromSet & fromClear, ~fromSet & fromClear);
  }
}
