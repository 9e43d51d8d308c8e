package dev.wavesmith.machine.build;

import dev.wavesmith.machine.MachineInstruction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stack of distinct instructions, from which any can be removed in constant time. */
public final class Worklist {
  private @Nullable MachineInstruction[] stack = new MachineInstruction[16];
  private int height;

  /** By instruction id: one more than the place in the stack, or 0. */
  private int[] places = new int[16];

  /** Pushes an instruction, unless it is in the list already. */
  public void add(MachineInstruction instruction) {
    int id = instruction.id();
    if (id >= places.length) {
      places = Arrays.copyOf(places, id * 2);
    }
    if (places[id] == 0) {
      if (height == stack.length) {
        stack = Arrays.copyOf(stack, height * 2);
      }
      stack[height++] = instruction;
      places[id] = height;
    }
  }

  public void remove(MachineInstruction instruction) {
    int id = instruction.id();
    if (id < places.length && places[id] != 0) {
      stack[places[id] - 1] = null;
      places[id] = 0;
    }
  }

  public boolean isEmpty() {
    while (height > 0 && stack[height - 1] == null) {
      height--;
    }
    return height == 0;
  }

  /** Takes the newest instruction, or gives null if there is none. */
  public @Nullable MachineInstruction pop() {
    MachineInstruction top = isEmpty() ? null : stack[height - 1];
    if (top != null) {
      remove(top);
    }
    return top;
  }
}
