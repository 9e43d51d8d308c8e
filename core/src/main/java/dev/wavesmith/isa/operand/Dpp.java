package dev.wavesmith.isa.operand;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX12;
import static dev.wavesmith.isa.Generation.GFX8;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The controls of data-parallel primitives, which say what lane each lane reads. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a field after its constructor.
public enum Dpp {
  // Name, code of the lowest argument, lowest and highest argument (none if 0 and 0), step.
  QUAD_PERM("quad_perm", 0x000, 0, 255, 1, Availability.ALL),
  ROW_SHL("row_shl", 0x101, 1, 15, 1, Availability.ALL),
  ROW_SHR("row_shr", 0x111, 1, 15, 1, Availability.ALL),
  ROW_ROR("row_ror", 0x121, 1, 15, 1, Availability.ALL),
  WAVE_SHL("wave_shl", 0x130, 1, 1, 1, Availability.between(GFX8, GFX9)),
  WAVE_ROL("wave_rol", 0x134, 1, 1, 1, Availability.between(GFX8, GFX9)),
  WAVE_SHR("wave_shr", 0x138, 1, 1, 1, Availability.between(GFX8, GFX9)),
  WAVE_ROR("wave_ror", 0x13c, 1, 1, 1, Availability.between(GFX8, GFX9)),
  ROW_MIRROR("row_mirror", 0x140, 0, 0, 1, Availability.ALL),
  ROW_HALF_MIRROR("row_half_mirror", 0x141, 0, 0, 1, Availability.ALL),
  ROW_BCAST("row_bcast", 0x142, 15, 31, 16, Availability.between(GFX8, GFX9)),
  ROW_SHARE("row_share", 0x150, 0, 15, 1, Availability.from(GFX10)),
  ROW_NEWBCAST("row_newbcast", 0x150, 0, 15, 1, Availability.ALL.with(Feature.GFX90A_INSTS)),
  ROW_XMASK("row_xmask", 0x160, 0, 15, 1, Availability.from(GFX10));

  public static final List<Dpp> ALL = List.of(values());

  private final String text;
  private final int firstCode;
  private final int lowest;
  private final int highest;
  private final int step;
  private final Availability availability;

  Dpp(String text, int firstCode, int lowest, int highest, int step, Availability availability) {
    this.text = text;
    this.firstCode = firstCode;
    this.lowest = lowest;
    this.highest = highest;
    this.step = step;
    this.availability = availability;
  }

  public String text() {
    return text;
  }

  public boolean isOn(Target target) {
    return availability.includes(target);
  }

  public boolean takesArgument() {
    return highest != 0;
  }

  /** The arguments that it takes, in words. */
  public String describeArguments() {
    if (lowest == highest) {
      return "only " + lowest;
    }
    return lowest + (lowest + step == highest ? " or " : " to ") + highest;
  }

  /** The code for an argument, or -1 if the control does not take it. */
  public int encode(long argument) {
    boolean valid = argument >= lowest && argument <= highest && (argument - lowest) % step == 0;
    return valid ? firstCode + (int) (argument - lowest) / step : -1;
  }

  private boolean covers(long code) {
    return code >= firstCode && code <= encode(highest);
  }

  /** The target's control with this code, else that of other targets, else null. */
  public static @Nullable Dpp withCode(long code, Target target) {
    Dpp elsewhere = null;
    for (int i = 0; i < ALL.size(); i++) {
      Dpp control = ALL.get(i);
      if (control.covers(code)) {
        if (control.isOn(target)) {
          return control;
        }
        elsewhere = control;
      }
    }
    return elsewhere;
  }

  /** The name under which LLVM's messages know the one control of the double-precision ALU. */
  public static Dpp forDoublePrecision(Target target) {
    return target.isAtLeast(GFX12) ? ROW_SHARE : ROW_NEWBCAST;
  }

  /** Whether the double-precision ALU takes the control: it can only share a lane with its row. */
  public static boolean suitsDoublePrecision(long code) {
    return ROW_SHARE.covers(code);
  }

  /** Prints a control, or a comment that says why the target has no such control. */
  public static void print(long code, boolean doublePrecision, Target target, TextBuffer out) {
    if (doublePrecision && !suitsDoublePrecision(code)) {
      out.append(" /* DP ALU dpp only supports ")
          .append(forDoublePrecision(target).text)
          .append(" */");
      return;
    }
    Dpp control = withCode(code, target);
    if (control == null) {
      out.append("/* Invalid dpp_ctrl value */");
    } else if (control.isOn(target)) {
      control.print((int) code, out);
    } else {
      out.append(control.absenceComment());
    }
  }

  private void print(int code, TextBuffer out) {
    out.append(text);
    if (this == QUAD_PERM) {
      printLanes(code, 4, 2, out.append(":[")).append(']');
    } else if (takesArgument()) {
      out.append(':').decimal(lowest + (long) (code - firstCode) * step);
    }
  }

  private String absenceComment() {
    if (this == ROW_NEWBCAST) {
      return " /* row_newbcast/row_share is not supported on ASICs earlier than GFX90A/GFX10 */";
    }
    String when = this == ROW_XMASK ? "on ASICs earlier than" : "starting from";
    return "/* " + text + " is not supported " + when + " GFX10 */";
  }

  /** Prints the eight lanes of a DPP8 control. */
  public static void printDpp8(long value, TextBuffer out) {
    printLanes((int) value, 8, 3, out.append("dpp8:[")).append(']');
  }

  static TextBuffer printLanes(int value, int count, int width, TextBuffer out) {
    for (int lane = 0; lane < count; lane++) {
      out.append(lane == 0 ? "" : ",").decimal((value >> (lane * width)) & ((1 << width) - 1));
    }
    return out;
  }
}
