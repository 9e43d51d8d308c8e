package dev.wavesmith.isa.operand;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;
import java.util.List;

/** The counters of {@code s_waitcnt_depctr} and {@code s_wait_alu}, in the order they print. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a field after its constructor.
public enum DependencyCounter {
  HOLD_CNT("depctr_hold_cnt", 7, 1, Availability.ALL.with(Feature.GFX10_B_ENCODING)),
  SA_SDST("depctr_sa_sdst", 0, 1, Availability.ALL),
  VA_VDST("depctr_va_vdst", 12, 4, Availability.ALL),
  VA_SDST("depctr_va_sdst", 9, 3, Availability.ALL),
  VA_SSRC("depctr_va_ssrc", 8, 1, Availability.ALL),
  VA_VCC("depctr_va_vcc", 1, 1, Availability.ALL),
  VM_VSRC("depctr_vm_vsrc", 2, 3, Availability.ALL);

  public static final List<DependencyCounter> ALL = List.of(values());

  private final String text;
  private final BitField field;
  private final Availability availability;

  DependencyCounter(String text, int shift, int width, Availability availability) {
    this.text = text;
    this.field = new BitField(shift, width);
    this.availability = availability;
  }

  public String text() {
    return text;
  }

  public BitField field() {
    return field;
  }

  public boolean isOn(Target target) {
    return availability.includes(target);
  }

  /** The immediate that waits for nothing: each counter at its maximum, the other bits clear. */
  public static int noWait(Target target) {
    int bits = 0;
    for (int i = 0; i < ALL.size(); i++) {
      bits |= ALL.get(i).isOn(target) ? ALL.get(i).field.mask() : 0;
    }
    return bits;
  }

  /** Prints the counters that are waited on, all if none is, or a number if other bits are set. */
  public static void print(long value, Target target, TextBuffer out) {
    int bits = (int) value & 0xffff;
    int noWait = noWait(target);
    if ((bits & ~noWait) != 0) {
      out.append("0x").hex(bits);
      return;
    }
    String separator = "";
    for (int i = 0; i < ALL.size(); i++) {
      DependencyCounter counter = ALL.get(i);
      int count = counter.field.get(bits);
      if (counter.isOn(target) && (bits == noWait || count != counter.field.max())) {
        out.append(separator).append(counter.text).append('(').decimal(count).append(')');
        separator = " ";
      }
    }
  }

  /** The whole instruction that waits with this immediate. */
  public static String statement(long value, Target target) {
    TextBuffer text = new TextBuffer();
    text.append(target.has(Feature.WAIT_ALU_INST) ? "s_wait_alu " : "s_waitcnt_depctr ");
    print(value, target, text);
    return text.toString();
  }
}
