package dev.wavesmith.api;

/**
 * A number of 32-bit registers in each file.
 *
 * @param vgprs vector registers
 * @param agprs accumulation registers, which only GPUs with matrix cores have
 * @param sgprs scalar registers
 */
public record Registers(int vgprs, int agprs, int sgprs) {
  static Registers of(dev.wavesmith.info.Registers internal) {
    return new Registers(internal.vgprs(), internal.agprs(), internal.sgprs());
  }
}
