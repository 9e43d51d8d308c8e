package dev.wavesmith.rules;

import dev.wavesmith.isa.operand.Counter;

/** One step of a cure, as a change to assembly at the instruction that a finding is about. */
public sealed interface Edit {
  /** Before it, wait until a counter is at most {@code count}: add a wait, or tighten one. */
  record Await(Counter counter, int count) implements Edit {}

  /** Before it, add this many wait states. One {@code s_nop} gives at most {@code perNop}. */
  record Pause(int waitStates, int perNop) implements Edit {}

  /** Before it, wait with {@code s_wait_alu} until these bits of its immediate are zero. */
  record Drain(int fields) implements Edit {}

  /** Put this statement before it. */
  record Before(String statement) implements Edit {}

  /** Put this statement after it. */
  record After(String statement) implements Edit {}

  /** Swap its first two sources, and their entries in each list such as {@code op_sel}. */
  record SwapFactors() implements Edit {}

  /** Put this statement in its place. */
  record Replace(String statement) implements Edit {}

  /** Write the halves of a dual instruction as two instructions, in their order or swapped. */
  record Split(boolean swapsHalves) implements Edit {}

  /** Give it the modifier {@code name:value}, in place of any of that name. */
  record Modifier(String name, int value) implements Edit {}
}
