package dev.wavesmith.mc;

import org.jspecify.annotations.Nullable;

/** The suffix of a symbol reference, such as {@code @rel32@lo}, that picks its relocation. */
public enum Specifier {
  GOTPCREL("gotpcrel", RelocationType.GOTPCREL),
  GOTPCREL32_LO("gotpcrel32@lo", RelocationType.GOTPCREL32_LO),
  GOTPCREL32_HI("gotpcrel32@hi", RelocationType.GOTPCREL32_HI),
  REL32_LO("rel32@lo", RelocationType.REL32_LO),
  REL32_HI("rel32@hi", RelocationType.REL32_HI),
  REL64("rel64", RelocationType.REL64),
  ABS32_LO("abs32@lo", RelocationType.ABS32_LO),
  ABS32_HI("abs32@hi", RelocationType.ABS32_HI),
  ABS64("abs64", RelocationType.ABS64);

  private final String spelling;
  private final RelocationType relocation;

  Specifier(String spelling, RelocationType relocation) {
    this.spelling = spelling;
    this.relocation = relocation;
  }

  /** The specifier written as {@code text} after the first {@code @}, in any case. */
  public static @Nullable Specifier named(String text) {
    for (Specifier specifier : values()) {
      if (specifier.spelling.equalsIgnoreCase(text)) {
        return specifier;
      }
    }
    return null;
  }

  public String spelling() {
    return spelling;
  }

  public RelocationType relocation() {
    return relocation;
  }

  boolean isAbsolute() {
    return this == ABS32_LO || this == ABS32_HI || this == ABS64;
  }
}
