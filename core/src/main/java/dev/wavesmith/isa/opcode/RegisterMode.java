package dev.wavesmith.isa.opcode;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;

/** The ways in which the register classes of operands differ between targets. */
public enum RegisterMode {
  WAVE64,
  /** Lane masks are one SGPR. */
  WAVE32,
  /** Vector tuples start at an even register, and memory instructions also take AGPRs. */
  ALIGNED_WAVE64,
  /** Vector tuples start at an even register, and there are no AGPRs. */
  ALIGNED_WAVE32;

  public static RegisterMode of(Target target) {
    if (target.has(Feature.VGPR_ALIGN2)) {
      return target.isWave32() ? ALIGNED_WAVE32 : ALIGNED_WAVE64;
    }
    return target.isWave32() ? WAVE32 : WAVE64;
  }

  public boolean isAligned() {
    return this == ALIGNED_WAVE64 || this == ALIGNED_WAVE32;
  }
}
