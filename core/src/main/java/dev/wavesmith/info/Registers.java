package dev.wavesmith.info;

/** A number of 32-bit registers in each file. */
public record Registers(int vgprs, int agprs, int sgprs) {
  static final Registers NONE = new Registers(0, 0, 0);

  Registers max(Registers other) {
    return new Registers(
        Math.max(vgprs, other.vgprs), Math.max(agprs, other.agprs), Math.max(sgprs, other.sgprs));
  }
}
