package dev.wavesmith.isa;

/**
 * A physical register or a run of registers, packed into an int so that the assembler allocates
 * nothing for one. The value is the same on every GPU, and is never zero.
 */
public final class Register {
  public static final int NONE = 0;

  // Register files.
  public static final int SGPR = 1;
  public static final int VGPR = 2;
  public static final int AGPR = 3;
  public static final int TTMP = 4;

  /** Named registers. Below 256, an index is the source code of the generations that have it. */
  public static final int SPECIAL = 5;

  /** The most registers that one operand covers. */
  public static final int LONGEST_RUN = 32;

  private static final int INDEX_MASK = 0x7ff;
  private static final int FILE_SHIFT = 11;
  private static final int DWORDS_SHIFT = 14;
  private static final int LOW_HALF = 1 << 20;
  private static final int HIGH_HALF = 1 << 21;
  private static final int SINGLE = SPECIAL << FILE_SHIFT | 1 << DWORDS_SHIFT;
  private static final int PAIR = SPECIAL << FILE_SHIFT | 2 << DWORDS_SHIFT;

  public static final int FLAT_SCRATCH = PAIR | 102;
  public static final int XNACK_MASK = PAIR | 104;
  public static final int VCC = PAIR | 106;
  public static final int VCC_LO = SINGLE | 106;
  public static final int VCC_HI = SINGLE | 107;
  public static final int TBA = PAIR | 108;
  public static final int TMA = PAIR | 110;
  public static final int M0 = SINGLE | 124;
  public static final int NULL = SINGLE | 125;
  public static final int EXEC = PAIR | 126;
  public static final int EXEC_LO = SINGLE | 126;
  public static final int EXEC_HI = SINGLE | 127;
  public static final int SRC_FLAT_SCRATCH_BASE_LO = SINGLE | 230;
  public static final int SRC_FLAT_SCRATCH_BASE_HI = SINGLE | 231;
  public static final int SRC_SHARED_BASE = SINGLE | 235;
  public static final int SRC_SHARED_LIMIT = SINGLE | 236;
  public static final int SRC_PRIVATE_BASE = SINGLE | 237;
  public static final int SRC_PRIVATE_LIMIT = SINGLE | 238;
  public static final int SRC_POPS_EXITING_WAVE_ID = SINGLE | 239;
  public static final int SRC_VCCZ = SINGLE | 251;
  public static final int SRC_EXECZ = SINGLE | 252;
  public static final int SRC_SCC = SINGLE | 253;
  public static final int LDS_DIRECT = SINGLE | 254;

  private Register() {}

  public static int of(int file, int index, int dwords) {
    return file << FILE_SHIFT | dwords << DWORDS_SHIFT | index;
  }

  public static int file(int register) {
    return register >> FILE_SHIFT & 7;
  }

  public static int index(int register) {
    return register & INDEX_MASK;
  }

  /** How many 32-bit registers it covers; one for a half. */
  public static int dwords(int register) {
    return register >> DWORDS_SHIFT & 63;
  }

  /** One 16-bit half of a 32-bit register. */
  public static int half(int register, boolean high) {
    return whole(register) | (high ? HIGH_HALF : LOW_HALF);
  }

  /** The 32-bit register that holds a half; any other register is returned as it is. */
  public static int whole(int register) {
    return register & ~(LOW_HALF | HIGH_HALF);
  }

  /** One register of a tuple, counted from 0. */
  public static int part(int tuple, int dword) {
    return of(file(tuple), index(tuple) + dword, 1);
  }

  public static boolean isHalf(int register) {
    return (register & (LOW_HALF | HIGH_HALF)) != 0;
  }

  public static boolean isHighHalf(int register) {
    return (register & HIGH_HALF) != 0;
  }

  public static boolean isVector(int register) {
    return file(register) == VGPR || file(register) == AGPR;
  }

  /**
   * Whether it is a read-only value, such as src_scc or null, that fits wherever a constant does.
   */
  public static boolean actsAsConstant(int register) {
    return register == NULL
        || (file(register) == SPECIAL
            && index(register) >= index(SRC_SHARED_BASE)
            && index(register) <= index(SRC_SCC));
  }

  /** Whether it is one of the 64-bit bounds of LDS and scratch in the flat address space. */
  public static boolean isAperture(int register) {
    return register >= SRC_SHARED_BASE && register <= SRC_PRIVATE_LIMIT;
  }

  public static boolean overlap(int a, int b) {
    boolean oppositeHalves = isHalf(a) && isHalf(b) && isHighHalf(a) != isHighHalf(b);
    return file(a) == file(b)
        && index(a) < index(b) + dwords(b)
        && index(b) < index(a) + dwords(a)
        && !oppositeHalves;
  }
}
