package dev.wavesmith.machine.build;

/** Which requests a builder may answer with an equal instruction that the block already has. */
public enum Sharing {
  /** None, and operations on constants are not folded either. */
  NOTHING,
  /** Those for constants and undefined values. */
  CONSTANTS,
  /** Also those for plain arithmetic, extensions, selections and splits. */
  EVERYTHING
}
