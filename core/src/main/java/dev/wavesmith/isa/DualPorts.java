package dev.wavesmith.isa;

/**
 * Which VGPRs the two halves of a dual instruction can use together. Each half has three read
 * ports, and the two that have the same number must go to different banks of the register file. A
 * VGPR's bank is its number modulo the count of banks. Registers are packed {@link Register}s.
 */
public final class DualPorts {
  public static final int NO_CLASH = -1;

  /** The result, as an index after those of the ports. */
  public static final int RESULT = 3;

  private DualPorts() {}

  /**
   * The port on which two halves clash, {@link #RESULT} or {@link #NO_CLASH}.
   *
   * @param asInLlvm see {@link #sharesSource}
   */
  public static int firstClash(Instruction x, Instruction y, Target target, boolean asInLlvm) {
    boolean isLong = x.form().is(Property.LONG);
    if (resultsClash(x.register(Role.VDST), y.register(Role.VDST), isLong)) {
      return RESULT;
    }
    if (x.form().is(Property.DUAL_MOVE)
        && y.form().is(Property.DUAL_MOVE)
        && movesNeverClash(target)) {
      return NO_CLASH;
    }
    for (int port = 0; port < RESULT; port++) {
      int a = x.register(roleAt(x.form(), port));
      int b = y.register(roleAt(y.form(), port));
      if (sourcesClash(a, b, port, isLong) && !(a == b && sharesSource(target, asInLlvm))) {
        return port;
      }
    }
    return NO_CLASH;
  }

  /** What a port reads: the operands in the order of the text, then any accumulator. */
  public static Role roleAt(Form form, int port) {
    if (port + 1 < form.slotCount()) {
      return form.slot(port + 1).role;
    }
    return port == 2 && form.is(Property.ACCUMULATES) ? Role.VDST : Role.NONE;
  }

  /** The short encoding implies the lowest bit of the second result. */
  public static boolean resultsClash(int x, int y, boolean isLong) {
    return isLong ? Register.overlap(x, y) : shareParity(x, y);
  }

  /** How many banks a port tells apart. */
  public static int banksOf(int port, boolean isLong) {
    return port == 2 && !isLong ? 2 : 4;
  }

  /** Whether both are VGPRs, and one port cannot read them together. */
  public static boolean sourcesClash(int x, int y, int port, boolean isLong) {
    return shareBank(x, y, banksOf(port, isLong));
  }

  /** Whether both are VGPRs, and both are even or both odd. */
  public static boolean shareParity(int x, int y) {
    return shareBank(x, y, 2);
  }

  /** Whether the second of two moves has a port of its own, so that their sources never clash. */
  public static boolean movesNeverClash(Target target) {
    return target.has(Feature.VOPD_MOVE_PORT);
  }

  /**
   * Whether a port can give the same VGPR to both halves.
   *
   * @param asInLlvm LLVM 22 knows this only of gfx1250, though the RDNA4 manual allows it too
   */
  public static boolean sharesSource(Target target, boolean asInLlvm) {
    return target.has(asInLlvm ? Feature.GFX1250_INSTS : Feature.VOPD_SHARED_SOURCE);
  }

  /** The halves have one {@link VgprBanks} mode, which gives the upper bits of a pair of VGPRs. */
  public static boolean fitOneMode(int x, int y) {
    return Register.index(x) / VgprBanks.SIZE == Register.index(y) / VgprBanks.SIZE;
  }

  private static boolean shareBank(int x, int y, int banks) {
    int distance = Math.floorMod(Register.index(y) - Register.index(x), banks);
    return Register.isVector(x)
        && Register.isVector(y)
        && (distance < Register.dwords(x) || banks - distance < Register.dwords(y));
  }
}
