package dev.wavesmith.machine;

/** The flags that may precede an opcode, in the order that MIR prints them. */
public enum InstructionFlag {
  FRAME_SETUP("frame-setup"),
  FRAME_DESTROY("frame-destroy"),
  NO_NANS("nnan"),
  NO_INFS("ninf"),
  NO_SIGNED_ZEROS("nsz"),
  ALLOW_RECIPROCAL("arcp"),
  CONTRACT("contract"),
  APPROXIMATE_FUNCTIONS("afn"),
  REASSOCIATE("reassoc"),
  NO_UNSIGNED_WRAP("nuw"),
  NO_SIGNED_WRAP("nsw"),
  EXACT("exact"),
  NO_FP_EXCEPT("nofpexcept"),
  NO_MERGE("nomerge"),
  UNPREDICTABLE("unpredictable"),
  NO_CONVERGENT("noconvergent"),
  NON_NEGATIVE("nneg"),
  DISJOINT("disjoint"),
  NO_UNSIGNED_SIGNED_WRAP("nusw"),
  SAME_SIGN("samesign"),
  IN_BOUNDS("inbounds"),
  LIVE_RANGE_SPLIT("lr-split"),
  NON_NULL("nonnull");

  private final String keyword;

  @SuppressWarnings("EnumOrdinal") // The bit never leaves the process.
  private final int bit = 1 << ordinal();

  InstructionFlag(String keyword) {
    this.keyword = keyword;
  }

  public String keyword() {
    return keyword;
  }

  /** This flag's bit in {@link MachineInstruction#flags}. */
  public int bit() {
    return bit;
  }
}
