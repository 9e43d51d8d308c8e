package dev.wavesmith.machine;

import java.util.function.Function;

/**
 * Names something that can be worked out about a machine function. {@link MachineFunction#analysis}
 * works it out when it is first asked for, and keeps the result while it holds.
 *
 * @param <T> the result, which all who ask share
 */
public final class Analysis<T> {
  final Function<MachineFunction, T> compute;
  final boolean readsInstructions;

  private Analysis(Function<MachineFunction, T> compute, boolean readsInstructions) {
    this.compute = compute;
    this.readsInstructions = readsInstructions;
  }

  /** One that looks only at blocks and edges. It holds until one of those changes. */
  public static <T> Analysis<T> ofControlFlow(Function<MachineFunction, T> compute) {
    return new Analysis<>(compute, false);
  }

  /**
   * One that also reads instructions. It is dropped after each pass that does not say that it keeps
   * it, so within a pass it may describe the code as it was before that pass's edits.
   */
  public static <T> Analysis<T> ofInstructions(Function<MachineFunction, T> compute) {
    return new Analysis<>(compute, true);
  }
}
