package dev.wavesmith.tables;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** GPUs that share opcodes and bit layouts. Each is one column of the instruction tables. */
public enum Family {
  GFX6,
  GFX7,
  GFX8,
  GFX9,
  GFX90A,
  GFX940,
  GFX10,
  GFX11,
  GFX1170,
  GFX12,
  GFX1250;

  /** Reads {@code gfx9}, {@code gfx10+} or {@code gfx8-gfx940}; ranges follow column order. */
  static Set<Family> range(String text, Row row) {
    if (text.endsWith("+")) {
      return EnumSet.range(named(text.substring(0, text.length() - 1), row), GFX1250);
    }
    String[] ends = text.split("-", -1);
    return EnumSet.range(named(ends[0], row), named(ends[ends.length - 1], row));
  }

  private static Family named(String name, Row row) {
    for (Family family : values()) {
      if (family.columnName().equals(name)) {
        return family;
      }
    }
    throw row.error("unknown family '" + name + "'");
  }

  public String columnName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isAtLeast(Family other) {
    return compareTo(other) >= 0;
  }

  boolean isBetween(Family first, Family last) {
    return isAtLeast(first) && last.isAtLeast(this);
  }
}
