package dev.wavesmith.isa.opcode;

import dev.wavesmith.isa.Register;

/** A file of 32-bit registers, at its largest on any GPU, and its place among the units. */
public enum RegisterFile {
  AGPR("agpr", Register.AGPR, 0, 256),
  SGPR("sgpr", Register.SGPR, 512, 106),
  TTMP("ttmp", Register.TTMP, 724, 16),
  VGPR("vgpr", Register.VGPR, 756, 1024),
  /** The registers that have a name and no number. */
  SPECIAL("", Register.SPECIAL, 2804, 54);

  private static final RegisterFile[] ALL = values();

  final String prefix;
  final int packedFile;
  final int firstUnit;
  final int count;

  RegisterFile(String prefix, int packedFile, int firstUnit, int count) {
    this.prefix = prefix;
    this.packedFile = packedFile;
    this.firstUnit = firstUnit;
    this.count = count;
  }

  public int firstUnit() {
    return firstUnit;
  }

  public int count() {
    return count;
  }

  public static RegisterFile ofUnit(int unit) {
    for (RegisterFile file : ALL) {
      if (unit < file.firstUnit + 2 * file.count) {
        return file;
      }
    }
    return SPECIAL;
  }

  static RegisterFile ofPacked(int packed) {
    for (RegisterFile file : ALL) {
      if (file.packedFile == Register.file(packed)) {
        return file;
      }
    }
    return SPECIAL;
  }

  /** The multiple at which a tuple of this width starts on every GPU. */
  int alignment(int dwords) {
    return this == VGPR || this == AGPR ? 1 : dwords > 2 ? 4 : dwords;
  }

  boolean hasTuple(int index, int dwords) {
    return (dwords <= 12 || dwords == 16 || dwords == 32)
        && index + dwords <= count
        && index % alignment(dwords) == 0;
  }

  /** LLVM numbers named registers first, then single ones, halves, and tuples by file and width. */
  int order(int index, int dwords) {
    return (dwords == 1 ? 1 : 3) << 24 | ordinal() << 20 | dwords << 12 | index;
  }

  int orderOfHalf(int index, boolean high) {
    return 2 << 24 | ordinal() << 20 | (high ? 0 : 1) << 12 | index;
  }
}
