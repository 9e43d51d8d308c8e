package dev.wavesmith.isa.operand;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;
import static dev.wavesmith.isa.Generation.GFX7;
import static dev.wavesmith.isa.Generation.GFX8;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/**
 * The format of a typed buffer access. Up to GFX9 it is a data format beside a numeric format; from
 * GFX10 it is one number for each pair that the hardware has.
 */
public final class BufferFormat {
  public static final BitField DATA = new BitField(0, 4);
  public static final BitField NUMERIC = new BitField(4, 3);
  public static final int MAX = 127;

  /** Eight bits, unsigned and normalised: the same number in both schemes. */
  public static final int DEFAULT = 1;

  public static final NameTable DATA_NAMES = new NameTable();
  public static final NameTable NUMERIC_NAMES = new NameTable();
  public static final NameTable UNIFIED_NAMES = new NameTable();

  private static final String[] NUMERIC_FORMATS = {
    "UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "", "FLOAT"
  };

  // Sets of numeric formats, a bit for each.
  private static final int NORMALISED = 0x03;
  private static final int INTEGER = 0x30;
  private static final int FIXED = 0x3f;
  private static final int FLOAT = 0x80;

  /** A data format, and the numeric formats that it pairs with on GFX10 and from GFX11. */
  private record Layout(String name, int onGfx10, int fromGfx11) {
    Layout(String name, int numericFormats) {
      this(name, numericFormats, numericFormats);
    }
  }

  private static final Layout[] LAYOUTS = {
    new Layout("INVALID", 1),
    new Layout("8", FIXED),
    new Layout("16", FIXED | FLOAT),
    new Layout("8_8", FIXED),
    new Layout("32", INTEGER | FLOAT),
    new Layout("16_16", FIXED | FLOAT),
    new Layout("10_11_11", FIXED | FLOAT, FLOAT),
    new Layout("11_11_10", FIXED | FLOAT, FLOAT),
    new Layout("10_10_10_2", FIXED, NORMALISED | INTEGER),
    new Layout("2_10_10_10", FIXED),
    new Layout("8_8_8_8", FIXED),
    new Layout("32_32", INTEGER | FLOAT),
    new Layout("16_16_16_16", FIXED | FLOAT),
    new Layout("32_32_32", INTEGER | FLOAT),
    new Layout("32_32_32_32", INTEGER | FLOAT),
    new Layout("RESERVED_15", 0)
  };

  static {
    for (int data = 0; data < LAYOUTS.length; data++) {
      DATA_NAMES.add("BUF_DATA_FORMAT_" + LAYOUTS[data].name, data, Availability.ALL);
    }
    for (int numeric = 0; numeric < NUMERIC_FORMATS.length; numeric++) {
      if (!NUMERIC_FORMATS[numeric].isEmpty()) {
        NUMERIC_NAMES.add("BUF_NUM_FORMAT_" + NUMERIC_FORMATS[numeric], numeric, Availability.ALL);
      }
    }
    NUMERIC_NAMES.add("BUF_NUM_FORMAT_SNORM_OGL", 6, Availability.upTo(GFX7));
    NUMERIC_NAMES.add("BUF_NUM_FORMAT_RESERVED_6", 6, Availability.between(GFX8, GFX9));
    addUnifiedNames(Availability.only(GFX10));
    addUnifiedNames(Availability.from(GFX11));
  }

  private BufferFormat() {}

  private static void addUnifiedNames(Availability availability) {
    for (int data = 0; data < LAYOUTS.length; data++) {
      for (int numeric = 0; numeric < NUMERIC_FORMATS.length; numeric++) {
        int format = unified(data, numeric, availability.first());
        if (format >= 0) {
          String suffix = data == 0 ? "" : "_" + NUMERIC_FORMATS[numeric];
          UNIFIED_NAMES.add("BUF_FMT_" + LAYOUTS[data].name + suffix, format, availability);
        }
      }
    }
  }

  public static boolean isUnified(Target target) {
    return target.has(Feature.UNIFIED_BUFFER_FORMATS);
  }

  /** The format for a pair, or -1 if the target has none. */
  public static int pack(int data, int numeric, Target target) {
    return isUnified(target)
        ? unified(data, numeric, target.generation())
        : DATA.place(data) | NUMERIC.place(numeric);
  }

  /** Unified formats number the pairs that exist, by data format and then by numeric format. */
  private static int unified(int data, int numeric, Generation generation) {
    int own = pairs(data, generation);
    int format = Integer.bitCount(own & (1 << numeric) - 1);
    for (int earlier = 0; earlier < data; earlier++) {
      format += Integer.bitCount(pairs(earlier, generation));
    }
    return (own >> numeric & 1) == 0 ? -1 : format;
  }

  private static int pairs(int data, Generation generation) {
    return generation == GFX10 ? LAYOUTS[data].onGfx10 : LAYOUTS[data].fromGfx11;
  }

  public static void printModifier(long value, Target target, TextBuffer out) {
    if (value == DEFAULT) {
      return;
    }
    out.append(" format:");
    if (isUnified(target) || value > MAX) {
      String name = UNIFIED_NAMES.nameOf(value, target);
      out.append(name == null ? Long.toString(value) : "[" + name + "]");
      return;
    }
    boolean showsData = DATA.get(value) != DATA.get(DEFAULT);
    out.append('[');
    if (showsData) {
      DATA_NAMES.print(DATA.get(value), target, out);
    }
    if (NUMERIC.get(value) != NUMERIC.get(DEFAULT)) {
      NUMERIC_NAMES.print(NUMERIC.get(value), target, out.append(showsData ? "," : ""));
    }
    out.append(']');
  }
}
