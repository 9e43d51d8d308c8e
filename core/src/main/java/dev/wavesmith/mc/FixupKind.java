package dev.wavesmith.mc;

/** How the value of an expression goes into the bytes of an instruction or of data. */
public enum FixupKind {
  DATA_1(1, "FK_Data_1"),
  DATA_2(2, "FK_Data_2"),
  DATA_4(4, "FK_Data_4"),
  DATA_8(8, "FK_Data_8"),
  /** An instruction's 32-bit literal. A bare symbol in it is relative to the literal's address. */
  LITERAL_32(4, "FK_Data_4"),
  LITERAL_64(8, "FK_Data_8"),
  /** The distance of a branch in words, from the instruction that follows it. */
  BRANCH(2, "fixup_si_sopp_br");

  private final int size;
  private final String llvmName;

  FixupKind(int size, String llvmName) {
    this.size = size;
    this.llvmName = llvmName;
  }

  static FixupKind ofData(int size) {
    return values()[Integer.numberOfTrailingZeros(size)];
  }

  public int size() {
    return size;
  }

  boolean isLiteral() {
    return this == LITERAL_32 || this == LITERAL_64;
  }

  boolean isPcRelative(Expr value) {
    return this == BRANCH || (isLiteral() && value.isPcRelative());
  }

  String llvmName(Expr value) {
    return isLiteral() && value.isPcRelative() ? "FK_PCRel_" + size : llvmName;
  }
}
