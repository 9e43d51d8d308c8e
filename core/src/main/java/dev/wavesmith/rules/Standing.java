package dev.wavesmith.rules;

/** How much a rule matters. */
public enum Standing {
  /** The hardware, or the calling convention, needs it. */
  NEEDED,
  /** The hardware needs it if two addresses meet, which the code does not show. */
  DEPENDS_ON_ADDRESS,
  /** LLVM follows it, but code that breaks it may well be right. */
  CAUTIOUS,
  /** LLVM follows it, but kernels that AMD ships break it. */
  DISPUTED,
  /** The hardware needs it, and LLVM 22 does not follow it. */
  MISSED_BY_LLVM,
  /** It rests on one unconfirmed source, such as an open report. LLVM 22 does not follow it. */
  REPORTED;

  /** Whether code that breaks the rule is wrong. */
  public boolean isRequired() {
    return this == NEEDED || this == MISSED_BY_LLVM;
  }

  /** Whether LLVM 22 follows the rule, and so the {@code llvm22} dialect too. */
  public boolean isFollowedByLlvm() {
    return this != MISSED_BY_LLVM && this != REPORTED;
  }
}
