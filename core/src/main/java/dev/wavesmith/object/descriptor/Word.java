package dev.wavesmith.object.descriptor;

/** The integers of a kernel descriptor that hold fields, in the order of their offsets. */
public enum Word {
  GROUP_SEGMENT_SIZE(0, 4),
  PRIVATE_SEGMENT_SIZE(4, 4),
  KERNARG_SIZE(8, 4),
  RSRC3(44, 4),
  RSRC1(48, 4),
  RSRC2(52, 4),
  PROPERTIES(56, 2),
  KERNARG_PRELOAD(58, 2);

  private final int offset;
  private final int size;

  Word(int offset, int size) {
    this.offset = offset;
    this.size = size;
  }

  public int offset() {
    return offset;
  }

  public int size() {
    return size;
  }
}
