package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.operand.Counter;

/** For each counter, how many operations may still be in flight afterwards. It is mutable. */
public final class Wait {
  /** The count of a counter that is not waited for. */
  public static final int NONE = Integer.MAX_VALUE;

  private final int[] counts = new int[Counter.ALL.size()];
  private int counters;

  public int get(Counter counter) {
    return has(counter) ? counts[counter.index] : NONE;
  }

  public boolean has(Counter counter) {
    return (counters & 1 << counter.index) != 0;
  }

  public boolean isEmpty() {
    return counters == 0;
  }

  /** Waits for this too; of two counts the lower holds. */
  public Wait add(Counter counter, int count) {
    if (count < get(counter)) {
      counts[counter.index] = count;
      counters |= 1 << counter.index;
    }
    return this;
  }

  public Wait add(Wait other) {
    for (int rest = other.counters; rest != 0; rest &= rest - 1) {
      int index = Integer.numberOfTrailingZeros(rest);
      add(Counter.ALL.get(index), other.counts[index]);
    }
    return this;
  }

  public void remove(Counter counter) {
    counters &= ~(1 << counter.index);
  }

  public void clear() {
    counters = 0;
  }
}
