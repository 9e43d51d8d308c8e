package dev.wavesmith.machine.build;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import java.util.Arrays;

/**
 * Tells in constant time which of two instructions of a block comes first. Each has a label that
 * grows along the block. Where a new one finds no gap, the smallest sparse enough range of labels
 * around it is spread out again, which takes amortised logarithmic time.
 */
final class Order {
  private static final long STEP = 1L << 32;

  /** How much sparser a range must be than one of half its size. */
  private static final double THINNING = 1.4;

  private long[] labels;

  Order(MachineFunction function) {
    labels = new long[function.instructionIdLimit() * 2 + 16];
    for (MachineBlock block : function.blocks()) {
      long label = 0;
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        label += STEP;
        labels[at.id()] = label;
      }
    }
  }

  boolean isBefore(MachineInstruction first, MachineInstruction second) {
    return label(first) < label(second);
  }

  private long label(MachineInstruction instruction) {
    if (instruction.id() >= labels.length || labels[instruction.id()] == 0) {
      throw new IllegalStateException(instruction.opcode() + " was not added through the editor");
    }
    return labels[instruction.id()];
  }

  /** Labels an instruction that has just been inserted or moved. */
  void place(MachineInstruction instruction) {
    if (instruction.id() >= labels.length) {
      labels = Arrays.copyOf(labels, instruction.id() * 2);
    }
    MachineInstruction previous = instruction.previous();
    MachineInstruction next = instruction.next();
    long low = previous == null ? 0 : label(previous);
    long gap = next == null ? STEP : label(next) - low;
    // Sequences are built forwards, so most of the gap is left for what follows.
    labels[instruction.id()] = low + (gap >= 16 ? gap / 8 : gap / 2);
    if (gap < 2) {
      spread(instruction, low);
    }
  }

  private void spread(MachineInstruction middle, long label) {
    MachineInstruction first = middle;
    MachineInstruction last = middle;
    long count = 1;
    double capacity = 1;
    for (long size = 2; ; size *= 2) {
      long start = label & -size;
      for (MachineInstruction at = first.previous();
          at != null && labels[at.id()] >= start;
          at = at.previous()) {
        first = at;
        count++;
      }
      for (MachineInstruction at = last.next();
          at != null && labels[at.id()] < start + size;
          at = at.next()) {
        last = at;
        count++;
      }
      capacity *= 2 / THINNING;
      if (count + 1 <= capacity) {
        long step = size / (count + 1);
        for (MachineInstruction at = first; at != null && at != last.next(); at = at.next()) {
          start += step;
          labels[at.id()] = start;
        }
        return;
      }
    }
  }
}
