package dev.wavesmith.codegen.legalize.rule;

/** What a rule decides to do with an instruction. */
public enum Step {
  /** Nothing: the GPU has it. */
  LEGAL,
  /** Compute in a wider scalar, or with wider elements. */
  WIDEN,
  /** Compute in pieces of a narrower scalar. */
  NARROW,
  FEWER_ELEMENTS,
  MORE_ELEMENTS,
  /** Compute in another type of the same size. */
  BITCAST,
  /** Express it with simpler operations. */
  LOWER,
  /** Leave it to an action, which may also find it legal and do nothing. */
  CUSTOM,
  UNSUPPORTED
}
