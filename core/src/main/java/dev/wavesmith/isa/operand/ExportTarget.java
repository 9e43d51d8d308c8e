package dev.wavesmith.isa.operand;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** Where an export sends its data. */
public final class ExportTarget {
  public static final int MRT0 = 0;
  public static final int MRTZ = 8;
  public static final int NULL = 9;
  public static final int POS0 = 12;
  public static final int PRIMITIVE = 20;
  public static final int DUAL_SOURCE_BLEND0 = 21;
  public static final int PARAM0 = 32;

  public static final NameTable NAMES = new NameTable();

  static {
    addRun("mrt", 8, MRT0, Availability.ALL);
    NAMES.add("mrtz", MRTZ, Availability.ALL);
    NAMES.add("null", NULL, Availability.upTo(GFX10));
    addRun("pos", 4, POS0, Availability.ALL);
    NAMES.add("pos4", POS0 + 4, Availability.from(GFX10));
    NAMES.add("prim", PRIMITIVE, Availability.from(GFX10));
    addRun("dual_src_blend", 2, DUAL_SOURCE_BLEND0, Availability.from(GFX11));
    addRun("param", 32, PARAM0, Availability.upTo(GFX10));
  }

  private ExportTarget() {}

  private static void addRun(String stem, int count, int first, Availability availability) {
    for (int i = 0; i < count; i++) {
      NAMES.add(stem + i, first + i, availability);
    }
  }

  public static boolean isPosition(long value) {
    return value >= POS0 && value <= POS0 + 4;
  }

  public static void print(long value, Target target, TextBuffer out) {
    String name = NAMES.nameOf(value, target);
    out.append(name != null ? name : "invalid_target_" + value);
  }
}
