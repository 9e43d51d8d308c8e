package dev.wavesmith.rules.hazard;

import dev.wavesmith.machine.MachineInstruction;

/**
 * A hazard as an automaton that reads a path backwards from its last instruction. States are small
 * numbers, so that a {@link PathSearch} can try all paths.
 */
interface Pattern {
  int FOUND = -1;
  int SAFE = -2;

  /** The state after an earlier instruction, or one of the two verdicts. */
  int step(int state, MachineInstruction earlier);

  /** Whether a state just counts ticks, so that a path with fewer matches whatever others match. */
  default boolean isCount() {
    return false;
  }

  /** The same pattern, known to be one whose states count ticks. */
  default Pattern counting() {
    Pattern steps = this;
    return new Pattern() {
      @Override
      public int step(int state, MachineInstruction earlier) {
        return steps.step(state, earlier);
      }

      @Override
      public boolean isCount() {
        return true;
      }
    };
  }

  /** The same pattern, blind to the instructions that may give no code. */
  default Pattern overCode() {
    return (state, earlier) -> Clock.takesTime(earlier) ? step(state, earlier) : state;
  }
}
