package dev.wavesmith.isa;

/**
 * The path by which the vector ALU gets scalar values. Each distinct scalar register takes one
 * place on it, whether named or implied, and so does a literal. Inline constants take none. The two
 * halves of a dual instruction share it.
 */
public final class ConstantBus {
  private ConstantBus() {}

  /**
   * How many values one instruction may read.
   *
   * @param isNarrow whether the tables mark the instruction as one that reads one on every GPU
   */
  public static int capacity(Target target, boolean isNarrow) {
    return isNarrow ? 1 : target.gpu().scalarSources();
  }

  /**
   * Whether a {@link Register} takes a place.
   *
   * @param selectsLane whether it says which lane {@code v_writelane_b32} writes
   */
  public static boolean carries(int register, boolean selectsLane) {
    return !Register.isVector(register)
        && register != Register.NULL
        && register != Register.LDS_DIRECT
        && !(selectsLane && register == Register.M0);
  }
}
