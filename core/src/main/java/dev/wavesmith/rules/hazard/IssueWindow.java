package dev.wavesmith.rules.hazard;

import dev.wavesmith.machine.MachineInstruction;
import org.jspecify.annotations.Nullable;

/** The last few issue slots, newest first. A slot is empty where the wave stalled. */
final class IssueWindow {
  /** No counter lets more loads be in flight than this. */
  static final int CAPACITY = 64;

  private final @Nullable MachineInstruction[] slots = new MachineInstruction[CAPACITY];
  private int newest;
  private int size;

  int size() {
    return size;
  }

  @Nullable MachineInstruction get(int age) {
    return slots[(newest - age) & (CAPACITY - 1)];
  }

  void add(@Nullable MachineInstruction instruction) {
    newest = (newest + 1) & (CAPACITY - 1);
    slots[newest] = instruction;
    size = Math.min(size + 1, CAPACITY);
  }

  /** Forgets all but the newest slots. */
  void shorten(int length) {
    size = Math.min(size, length);
  }
}
