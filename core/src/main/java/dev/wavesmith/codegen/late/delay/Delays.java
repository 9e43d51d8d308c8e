package dev.wavesmith.codegen.late.delay;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The few register units whose {@link Delay} is not over. */
final class Delays {
  private int[] units = new int[16];
  private Delay[] delays = new Delay[16];
  private int size;

  @Nullable Delay get(int unit) {
    int at = find(unit);
    return at < 0 ? null : delays[at];
  }

  void put(int unit, Delay delay) {
    int at = find(unit);
    if (at < 0) {
      if (size == units.length) {
        units = Arrays.copyOf(units, 2 * size);
        delays = Arrays.copyOf(delays, 2 * size);
      }
      at = size++;
    }
    units[at] = unit;
    delays[at] = delay;
  }

  /**
   * Adds a register's delays to {@code sum} and forgets them, since the reader will have waited.
   */
  Delay take(PhysicalRegister register, Delay sum) {
    Delay total = sum;
    for (int at = size - 1; at >= 0; at--) {
      int offset = units[at] - register.firstUnit();
      if (offset >= 0 && offset < register.unitCount()) {
        total = total.with(delays[at]);
        remove(at);
      }
    }
    return total;
  }

  void advance(Delay.Unit issued, int cycles) {
    for (int at = size - 1; at >= 0; at--) {
      delays[at] = delays[at].after(issued, cycles);
      if (delays[at].isOver()) {
        remove(at);
      }
    }
  }

  /** Forgets the results of the VALU of this age and of those before it. */
  void completeValus(int age) {
    for (int at = size - 1; at >= 0; at--) {
      if (delays[at].valuCycles() > 0 && delays[at].valuAge() >= age) {
        remove(at);
      }
    }
  }

  void clear() {
    size = 0;
  }

  void merge(Delays other) {
    for (int at = 0; at < other.size; at++) {
      Delay own = get(other.units[at]);
      put(other.units[at], own == null ? other.delays[at] : own.with(other.delays[at]));
    }
  }

  boolean isSameAs(Delays other) {
    for (int at = 0; at < size; at++) {
      Delay theirs = other.get(units[at]);
      if (theirs == null || !theirs.isSameAs(delays[at])) {
        return false;
      }
    }
    return size == other.size;
  }

  private int find(int unit) {
    int at = size - 1;
    while (at >= 0 && units[at] != unit) {
      at--;
    }
    return at;
  }

  private void remove(int at) {
    size--;
    units[at] = units[size];
    delays[at] = delays[size];
  }
}
