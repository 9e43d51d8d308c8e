package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The offset of {@code ds_swizzle_b32}, which says what lane each lane reads. */
public final class Swizzle {
  /** The ways to write a swizzle. The last three are special cases of the bit mask. */
  public enum Mode {
    QUAD_PERM,
    FFT,
    ROTATE,
    BITMASK_PERM,
    SWAP,
    REVERSE,
    BROADCAST
  }

  // The high bits choose the mode. Below QUAD_PERM a lane reads (lane & AND | OR) ^ XOR.
  public static final int QUAD_PERM = 0x8000;
  public static final int ROTATE = 0xc000;
  public static final int FFT = 0xe000;

  public static final int LANE_BITS = 5;
  public static final int LANES = 1 << LANE_BITS;
  public static final BitField AND = new BitField(0, LANE_BITS);
  public static final BitField OR = new BitField(5, LANE_BITS);
  public static final BitField XOR = new BitField(10, LANE_BITS);
  public static final BitField FFT_PATTERN = new BitField(0, LANE_BITS);
  public static final BitField ROTATE_COUNT = new BitField(5, LANE_BITS);
  public static final BitField ROTATE_RIGHT = new BitField(10, 1);

  /** What a mask does to a bit of the lane, by its results for a set (2) and a clear (1) bit. */
  public static final String MASK_LETTERS = "0ip1";

  private Swizzle() {}

  public static boolean hasFftAndRotate(Target target) {
    return target.has(Feature.SWIZZLE_FFT_ROTATE);
  }

  public static int bitMask(int and, int or, int xor) {
    return AND.place(and) | OR.place(or) | XOR.place(xor);
  }

  public static void printModifier(long value, Target target, TextBuffer out) {
    int bits = (int) value & 0xffff;
    if (bits == 0) {
      return;
    }
    out.append(" offset:");
    if (bits < QUAD_PERM) {
      printBitMask(AND.get(bits), OR.get(bits), XOR.get(bits), out);
    } else if (bits >>> 8 == QUAD_PERM >>> 8) {
      Dpp.printLanes(bits, 4, 2, open(Mode.QUAD_PERM, out));
    } else if (bits < ROTATE || !hasFftAndRotate(target)) {
      out.decimal(bits);
      return;
    } else if (bits < FFT) {
      open(Mode.ROTATE, out).decimal(ROTATE_RIGHT.get(bits));
      out.append(',').decimal(ROTATE_COUNT.get(bits));
    } else {
      open(Mode.FFT, out).decimal(FFT_PATTERN.get(bits));
    }
    out.append(')');
  }

  private static void printBitMask(int and, int or, int xor, TextBuffer out) {
    boolean onlyXor = and == LANES - 1 && or == 0 && xor != 0;
    int group = LANES - and;
    if (onlyXor && Integer.bitCount(xor) == 1) {
      open(Mode.SWAP, out).decimal(xor);
    } else if (onlyXor && Integer.bitCount(xor + 1) == 1) {
      open(Mode.REVERSE, out).decimal(xor + 1L);
    } else if (group > 1 && Integer.bitCount(group) == 1 && or < group && xor == 0) {
      open(Mode.BROADCAST, out).decimal(group).append(',').decimal(or);
    } else {
      open(Mode.BITMASK_PERM, out).append('"');
      int fromClear = or ^ xor;
      int fromSet = (and | or) ^ xor;
      for (int bit = LANE_BITS - 1; bit >= 0; bit--) {
        out.append(MASK_LETTERS.charAt((fromSet >> bit & 1) << 1 | (fromClear >> bit & 1)));
      }
      out.append('"');
    }
  }

  private static TextBuffer open(Mode mode, TextBuffer out) {
    return out.append("swizzle(").append(mode.name()).append(',');
  }
}
