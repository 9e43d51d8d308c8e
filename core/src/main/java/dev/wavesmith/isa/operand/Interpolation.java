package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The slot, attribute and channel of the interpolation and parameter-load instructions. */
public final class Interpolation {
  public static final NameTable SLOTS = NameTable.counting("p10", "p20", "p0");
  public static final String CHANNELS = "xyzw";

  /** An attribute and its channel as one value, laid out as the encodings have them. */
  public static final BitField CHANNEL = new BitField(0, 2);

  public static final BitField ATTRIBUTE = new BitField(2, 6);

  /** The last attribute that exists, though the field holds more. */
  public static final int LAST_ATTRIBUTE = 32;

  private Interpolation() {}

  public static void printSlot(long value, Target target, TextBuffer out) {
    String name = SLOTS.nameOf(value, target);
    out.append(name != null ? name : "invalid_param_" + value);
  }

  public static void printAttribute(long attribute, long channel, TextBuffer out) {
    out.append("attr").decimal(attribute).append('.').append(CHANNELS.charAt(CHANNEL.get(channel)));
  }
}
