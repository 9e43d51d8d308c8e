package dev.wavesmith.isa.opcode;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a generic virtual register lives, before it has a class. */
public enum RegisterBank {
  AGPR,
  SGPR,
  /** A lane mask. */
  VCC,
  VGPR;

  private final String mirName = name().toLowerCase(Locale.ROOT);

  /** The bank with this MIR name, or null. */
  public static @Nullable RegisterBank named(String name) {
    for (RegisterBank bank : values()) {
      if (bank.mirName.equals(name)) {
        return bank;
      }
    }
    return null;
  }

  public String mirName() {
    return mirName;
  }
}
