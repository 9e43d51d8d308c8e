package dev.wavesmith.rules.hazard;

import dev.wavesmith.rules.Reference;

/** The tables of required wait states in AMD's manuals for gfx9. */
final class Manuals {
  /** The manuals of Vega 7nm and of every CDNA repeat its rows. */
  static final Reference VEGA = Reference.manual("Vega", "table 8");

  static final Reference CDNA3 = Reference.manual("CDNA3", "table 11");
  static final Reference CDNA4 = Reference.manual("CDNA4", "table 11");
  static final Reference CDNA1_MATRIX = Reference.manual("CDNA1", "table 29");
  static final Reference CDNA2_MATRIX = Reference.manual("CDNA2", "table 26");
  static final Reference CDNA3_MATRIX = Reference.manual("CDNA3", "table 37");
  static final Reference CDNA4_MATRIX = Reference.manual("CDNA4", "table 38");

  private Manuals() {}
}
