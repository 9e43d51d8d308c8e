package dev.wavesmith.isa.opcode;

/** The type as which an instruction reads a constant, which decides the values that are inline. */
public enum SourceType {
  NONE(0),
  I16(16),
  F16(16),
  BF16(16),
  I32(32),
  F32(32),
  V2I16(32),
  V2F16(32),
  V2BF16(32),
  I64(64),
  F64(64),
  V2I32(64),
  V2F32(64);

  private final int bits;

  SourceType(int bits) {
    this.bits = bits;
  }

  public int bits() {
    return bits;
  }
}
