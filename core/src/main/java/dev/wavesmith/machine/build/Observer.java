package dev.wavesmith.machine.build;

import dev.wavesmith.machine.MachineInstruction;

/** Hears of each change that goes through an {@link Editor}, for example to keep a worklist. */
public interface Observer {
  Observer NONE = new Observer() {};

  /** The instruction is in its block. Its builder may still add operands to it. */
  default void inserted(MachineInstruction instruction) {}

  /** The instruction has another opcode or other operands than before. */
  default void changed(MachineInstruction instruction) {}

  /** The instruction is about to leave its block. */
  default void erasing(MachineInstruction instruction) {}
}
