package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;
import java.util.List;

/**
 * The counters in the immediate of {@code s_waitcnt}. A counter at its maximum is not waited on.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a field after its constructor.
public enum WaitCount {
  // The bits up to GFX8, in GFX9, in GFX10, and from GFX11. A field may come in two runs.
  VM("vmcnt", 0x000f, 0xc00f, 0xc00f, 0xfc00),
  EXP("expcnt", 0x0070, 0x0070, 0x0070, 0x0007),
  LGKM("lgkmcnt", 0x0f00, 0x0f00, 0x3f00, 0x03f0);

  public static final List<WaitCount> ALL = List.of(VM, EXP, LGKM);

  private final String text;
  private final int[] masks;

  WaitCount(String text, int gfx8, int gfx9, int gfx10, int gfx11) {
    this.text = text;
    this.masks = new int[] {gfx8, gfx8, gfx8, gfx9, gfx10, gfx11, gfx11};
  }

  public String text() {
    return text;
  }

  /** The bits of the immediate that hold this counter. */
  public int mask(Target target) {
    return masks[target.generation().ordinal()];
  }

  public int max(Target target) {
    return (1 << Integer.bitCount(mask(target))) - 1;
  }

  /** This counter's value in an immediate. */
  public int get(long packed, Target target) {
    return BitField.gather(packed, mask(target));
  }

  /** The immediate with this counter replaced. The count must not pass {@link #max}. */
  public long with(long packed, int count, Target target) {
    return BitField.scatter(packed, mask(target), count);
  }

  /** The immediate that waits for nothing. */
  public static int noWait(Target target) {
    return VM.mask(target) | EXP.mask(target) | LGKM.mask(target);
  }

  /** Prints the counters that are waited on, or all if none is. */
  public static void print(long value, Target target, TextBuffer out) {
    boolean all = (~value & noWait(target)) == 0;
    String separator = "";
    for (int i = 0; i < ALL.size(); i++) {
      WaitCount counter = ALL.get(i);
      int count = counter.get(value, target);
      if (all || count != counter.max(target)) {
        out.append(separator).append(counter.text).append('(').decimal(count).append(')');
        separator = " ";
      }
    }
  }
}
