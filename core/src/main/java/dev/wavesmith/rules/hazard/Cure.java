package dev.wavesmith.rules.hazard;

/** What mends a finding. */
interface Cure {
  /** The edit in words, where "it" is the finding's second instruction. */
  String advice(Finding finding);

  void apply(Finding finding);

  /** Whether what it puts before the instruction can run into hazards of its own. */
  default boolean needsChecking() {
    return false;
  }
}
