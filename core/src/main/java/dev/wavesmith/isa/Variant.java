package dev.wavesmith.isa;

/** The group of forms that a suffix of the mnemonic asks for, in the order they are tried. */
public enum Variant {
  PLAIN("e32"),
  E64("e64"),
  SDWA("sdwa"),
  DPP("dpp"),
  E64_DPP("e64_dpp");

  private final String suffix;

  Variant(String suffix) {
    this.suffix = suffix;
  }

  /** The suffix without its underscore. */
  public String suffix() {
    return suffix;
  }
}
