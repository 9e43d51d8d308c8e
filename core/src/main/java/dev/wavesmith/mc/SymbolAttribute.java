package dev.wavesmith.mc;

/** What a directive such as {@code .globl} or {@code .type} says about a symbol. */
public enum SymbolAttribute {
  GLOBAL(".globl", Elf.STB_GLOBAL),
  LOCAL(".local", Elf.STB_LOCAL),
  WEAK(".weak", Elf.STB_WEAK),
  HIDDEN(".hidden", Elf.STV_HIDDEN),
  PROTECTED(".protected", Elf.STV_PROTECTED),
  INTERNAL(".internal", Elf.STV_INTERNAL),
  FUNCTION("function", Elf.STT_FUNC),
  OBJECT("object", Elf.STT_OBJECT),
  TLS_OBJECT("tls_object", Elf.STT_TLS),
  COMMON("common", Elf.STT_OBJECT),
  NO_TYPE("notype", Elf.STT_NOTYPE),
  /** Means nothing in ELF, but LLVM prints it after each {@code .set}. */
  NO_DEAD_STRIP(".no_dead_strip", 0);

  private final String spelling;
  final int elfValue;

  SymbolAttribute(String spelling, int elfValue) {
    this.spelling = spelling;
    this.elfValue = elfValue;
  }

  /** The directive, or for a type its name in {@code .type}. */
  public String spelling() {
    return spelling;
  }

  public boolean isType() {
    return !spelling.startsWith(".");
  }

  boolean isBinding() {
    return this == GLOBAL || this == LOCAL || this == WEAK;
  }
}
