package dev.wavesmith.check;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Collects the instructions that come before or after some others, on any path. */
enum Walks {
  BACKWARDS,
  FORWARDS;

  /** More instructions than any hazard with a distance spans. */
  static final int HAZARD_REACH = 32;

  /** The starts, and what lies at most so many steps from one, with no end on the way. */
  Set<MachineInstruction> from(
      Collection<MachineInstruction> starts, int steps, Predicate<MachineInstruction> isEnd) {
    Set<MachineInstruction> seen = new HashSet<>(starts);
    List<MachineInstruction> front = new ArrayList<>(starts);
    for (int step = 0; step < steps && !front.isEmpty(); step++) {
      List<MachineInstruction> next = new ArrayList<>();
      front.forEach(at -> addNeighbours(at, next));
      next.removeIf(at -> isEnd.test(at) || !seen.add(at));
      front = next;
    }
    return seen;
  }

  private void addNeighbours(MachineInstruction at, List<MachineInstruction> into) {
    MachineInstruction neighbour = this == FORWARDS ? at.next() : at.previous();
    if (neighbour != null) {
      into.add(neighbour);
      return;
    }
    Set<MachineBlock> empty = new HashSet<>();
    Deque<MachineBlock> due = new ArrayDeque<>(neighbours(at.block()));
    while (!due.isEmpty()) {
      MachineBlock block = due.remove();
      neighbour = this == FORWARDS ? block.first() : block.last();
      if (neighbour != null) {
        into.add(neighbour);
      } else if (empty.add(block)) {
        due.addAll(neighbours(block));
      }
    }
  }

  private List<MachineBlock> neighbours(MachineBlock block) {
    return this == FORWARDS ? block.successors() : block.predecessors();
  }
}
