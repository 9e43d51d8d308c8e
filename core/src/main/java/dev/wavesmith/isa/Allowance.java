package dev.wavesmith.isa;

/** What may stand in an operand slot. */
public enum Allowance {
  VGPR,
  AGPR,
  /** SGPRs, trap temporaries and the named scalar registers. */
  SCALAR,
  /** lds_direct. */
  LDS,
  INLINE,
  LITERAL,
  NO_M0,
  ONLY_M0,
  NO_EXEC,
  /** Data on its way to or from memory: AGPRs will do if the target can move them. */
  MEMORY_DATA,
  NO_EXEC_HI,
  NO_NULL,
  /** A run of vector registers at an odd number is matched, to be refused with its own message. */
  UNALIGNED,
  /** Only the first 256 VGPRs, whatever the mode register adds. */
  NO_HIGH,
  /** One bit for each lane: one register in wave32 and two in wave64. */
  LANE_MASK,
  /** A VGPR must be a 16-bit half. */
  HALF,
  /** Only the first 128 VGPRs; the top bit of the number picks the half. */
  LOW128,
  /** Its literal must be known now: no fixup can fill it in. */
  NO_SYMBOL,
  /** A 64-bit source of DPP, which only a double-precision ALU with DPP reads. */
  WIDE_DPP,
  NEG_ABS,
  SEXT,
  /** vcc is encoded as zero, and any other register with its top bit set. */
  VCC_IS_ZERO,
  /** A cache policy that must be written, and must ask an atomic for its result. */
  RETURNING,
  /** A cache policy that must not. */
  NOT_RETURNING,
  /** A positional operand that may be left out. */
  OMITTABLE;

  public final int bit = 1 << ordinal();
}
