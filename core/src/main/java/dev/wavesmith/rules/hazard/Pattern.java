package dev.wavesmith.rules.hazard;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A hazard of three or more instructions, as an automaton that reads a path backwards from the last
 * of them. States are small numbers, so that all paths can be tried.
 */
interface Pattern {
  int FOUND = -1;
  int SAFE = -2;

  /** The state after an earlier instruction, or one of the two verdicts. */
  int step(int state, MachineInstruction earlier);

  /** The instruction at which some path before {@code last} gives {@link #FOUND}, or null. */
  static @Nullable MachineInstruction match(Pattern pattern, int start, MachineInstruction last) {
    record Entry(MachineBlock block, int state) {}
    Deque<Entry> pending = null;
    Set<Long> entered = null;
    MachineBlock block = last.block();
    MachineInstruction earlier = last.previous();
    int state = start;
    while (true) {
      for (; earlier != null && state != SAFE; earlier = earlier.previous()) {
        state = Clock.takesTime(earlier) ? pattern.step(state, earlier) : state;
        if (state == FOUND) {
          return earlier;
        }
      }
      if (state != SAFE) {
        if (pending == null || entered == null) {
          pending = new ArrayDeque<>();
          entered = new HashSet<>();
        }
        for (MachineBlock predecessor : block.predecessors()) {
          if (entered.add((long) state << Integer.SIZE | predecessor.number())) {
            pending.add(new Entry(predecessor, state));
          }
        }
      }
      if (pending == null || pending.isEmpty()) {
        return null;
      }
      Entry next = pending.remove();
      block = next.block;
      earlier = block.last();
      state = next.state;
    }
  }
}
