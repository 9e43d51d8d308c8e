package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The operands that VGPR indexing applies to, one bit for each. */
public final class GprIndexMode {
  /** Each name's value is the number of its bit. */
  public static final NameTable NAMES = NameTable.counting("SRC0", "SRC1", "SRC2", "DST");

  private GprIndexMode() {}

  public static void print(long value, Target target, TextBuffer out) {
    if (value >>> NAMES.size() != 0) {
      out.append("0x").hex(value);
      return;
    }
    out.append("gpr_idx(");
    for (long rest = value; rest != 0; rest &= rest - 1) {
      NAMES.print(Long.numberOfTrailingZeros(rest), target, out.append(rest == value ? "" : ","));
    }
    out.append(')');
  }
}
