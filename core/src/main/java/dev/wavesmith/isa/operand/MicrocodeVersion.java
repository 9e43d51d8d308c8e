package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The operand of {@code s_version}, and the symbols that the assembler predefines for it. */
public final class MicrocodeVersion {
  private static final BitField VERSION = new BitField(0, 8);

  public static final NameTable VERSIONS =
      new NameTable()
          .add("UC_VERSION_GFX7", 0, Availability.ALL)
          .add("UC_VERSION_GFX10", 4, Availability.ALL)
          .add("UC_VERSION_GFX11", 6, Availability.ALL)
          .add("UC_VERSION_GFX12", 9, Availability.ALL);

  public static final NameTable FLAGS =
      new NameTable()
          .add("UC_VERSION_W64_BIT", 1 << 13, Availability.ALL)
          .add("UC_VERSION_W32_BIT", 1 << 14, Availability.ALL)
          .add("UC_VERSION_MDP_BIT", 1 << 15, Availability.ALL);

  private MicrocodeVersion() {}

  /** Prints a value as an expression over the symbols. */
  public static void print(long value, Target target, TextBuffer out) {
    long unnamed = value & 0xffff & ~VERSION.mask();
    for (int i = 0; i < FLAGS.size(); i++) {
      unnamed &= ~FLAGS.entry(i).value();
    }
    if (unnamed != 0) {
      out.append("0x").hex(value & 0xffff);
      return;
    }
    int flagsLeft = Long.bitCount(value & 0xffff & ~VERSION.mask());
    VERSIONS.print(VERSION.get(value), target, out.repeat('(', Math.max(0, flagsLeft - 1)));
    for (int i = 0; i < FLAGS.size(); i++) {
      if ((value & FLAGS.entry(i).value()) != 0) {
        flagsLeft--;
        out.append('|').append(FLAGS.entry(i).name()).append(flagsLeft > 0 ? ")" : "");
      }
    }
  }
}
