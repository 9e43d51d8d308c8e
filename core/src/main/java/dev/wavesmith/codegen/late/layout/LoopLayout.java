package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.flow.Cycle;
import dev.wavesmith.flow.Cycles;
import dev.wavesmith.machine.MachineBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lays out one loop. Latches move above the header where falling into it saves more jumps than it
 * costs; if none does, the loop turns so that its hottest exit comes last.
 */
final class LoopLayout {
  private final Chains chains;
  private final Frequencies frequencies;
  private final Cycles<MachineBlock> loops;
  private final Cycle<MachineBlock> loop;
  private final Set<MachineBlock> members;
  private double exitFrequency;

  LoopLayout(Chains chains, Cycles<MachineBlock> loops, Cycle<MachineBlock> loop) {
    this.chains = chains;
    this.frequencies = chains.frequencies;
    this.loops = loops;
    this.loop = loop;
    this.members = new LinkedHashSet<>(loop.blocks());
  }

  void run(boolean keepsHeaderOnTop) {
    MachineBlock top = loop.header();
    Set<MachineBlock> tried = new HashSet<>();
    while (!keepsHeaderOnTop && tried.add(top)) {
      MachineBlock above = bestAbove(top);
      if (above != top) {
        chains.plan(above, top);
        top = above;
      }
    }
    MachineBlock exiting = top == loop.header() ? bestExiting() : null;
    List<MachineBlock> order = chains.join(members, top).blocks;
    if (exiting != null && members.contains(exiting) && isWorthTurning(order, exiting)) {
      Collections.rotate(order, order.size() - 1 - order.indexOf(exiting));
    }
  }

  private MachineBlock bestAbove(MachineBlock top) {
    MachineBlock best = null;
    double bestGain = 0;
    for (MachineBlock latch : chains.isHead(top) ? top.predecessors() : List.<MachineBlock>of()) {
      if (members.contains(latch)
          && latch != loop.header()
          && latch.successors().size() <= 2
          && !isSideOfTriangle(latch, top)) {
        double gain = gainAbove(latch, top);
        if (gain > bestGain || (gain > 0 && gain == bestGain && latch.next() == top)) {
          best = latch;
          bestGain = gain;
        }
      }
    }
    if (best == null) {
      return top;
    }
    while (best.predecessors().size() == 1
        && best.predecessors().get(0).successors().size() == 1
        && best.predecessors().get(0) != loop.header()) {
      best = best.predecessors().get(0);
    }
    return best;
  }

  private static boolean isSideOfTriangle(MachineBlock latch, MachineBlock top) {
    return latch.predecessors().size() == 1
        && otherSuccessor(latch.predecessors().get(0), latch) == top;
  }

  private static @Nullable MachineBlock otherSuccessor(MachineBlock block, MachineBlock one) {
    List<MachineBlock> successors = block.successors();
    return successors.size() == 2 ? successors.get(successors.get(0) == one ? 1 : 0) : null;
  }

  /** The falls through that are won, less those that are lost, by putting a latch above the top. */
  private double gainAbove(MachineBlock latch, MachineBlock top) {
    MachineBlock exit = otherSuccessor(latch, top);
    double won = frequencies.of(latch, top);
    double lost = fallInto(top) + (exit == null ? 0 : frequencies.of(latch, exit));
    MachineBlock before = null;
    double into = 0;
    for (MachineBlock from : latch.predecessors()) {
      if (members.contains(from) && chains.isTail(from) && frequencies.of(from, latch) > into) {
        before = from;
        into = frequencies.of(from, latch);
      }
    }
    double instead = before == null ? 0 : bestAlternative(before, latch);
    // If that block prefers another successor anyway, it loses nothing.
    double gain = instead > into ? won - lost : (won + instead) - (lost + into);
    return gain > won * 1e-9 ? gain : 0;
  }

  private double bestAlternative(MachineBlock block, MachineBlock taken) {
    double best = 0;
    for (MachineBlock other : block.successors()) {
      if (other != taken
          && members.contains(other)
          && !chains.planned.containsKey(other)
          && chains.isHead(other)
          && chains.of(other) != chains.of(block)) {
        best = Math.max(best, frequencies.of(block, other));
      }
    }
    return best;
  }

  /** How often a block outside the loop could fall into this one. */
  private double fallInto(MachineBlock top) {
    double best = 0;
    for (MachineBlock from : top.predecessors()) {
      if (wouldFallInto(from, top, false)) {
        best = Math.max(best, frequencies.of(from, top));
      }
    }
    return best;
  }

  private boolean wouldFallInto(MachineBlock from, MachineBlock top, boolean countsMembers) {
    for (MachineBlock other : from.successors()) {
      if ((countsMembers || !members.contains(other))
          && chains.isHead(other)
          && Frequencies.probability(from, other) > Frequencies.probability(from, top)) {
        return false;
      }
    }
    return !members.contains(from) && chains.isTail(from);
  }

  /** The block whose way out is best fallen through. Staying in an outer loop comes first. */
  private @Nullable MachineBlock bestExiting() {
    if (members.size() == 1 || !members.contains(chains.of(loop.header()).blocks.get(0))) {
      return null;
    }
    MachineBlock best = null;
    Set<MachineBlock> toOuterLoop = new HashSet<>();
    for (MachineBlock block : members) {
      List<MachineBlock> onward = new ArrayList<>(block.successors());
      onward.removeIf(next -> !chains.isTail(block) || chains.of(next) == chains.of(block));
      boolean alsoLoops = onward.removeIf(members::contains);
      for (MachineBlock exit : onward) {
        Cycle<MachineBlock> around = loops.innermost(exit);
        if (around != null && around.contains(loop)) {
          toOuterLoop.add(block);
        }
        double frequency = frequencies.of(block, exit);
        if (alsoLoops
            && (best == null
                || around != null
                || frequency > exitFrequency
                || (frequency == exitFrequency && block.next() == exit))) {
          best = block;
          exitFrequency = frequency;
        }
      }
    }
    return toOuterLoop.isEmpty() || toOuterLoop.contains(best) ? best : null;
  }

  private boolean isWorthTurning(List<MachineBlock> order, MachineBlock exiting) {
    MachineBlock top = order.get(0);
    MachineBlock bottom = order.get(order.size() - 1);
    if (bottom == exiting || top == top.function().entry()) {
      return false;
    }
    if (top.predecessors().stream().noneMatch(from -> wouldFallInto(from, top, true))) {
      return true;
    }
    // The way in is a fall through, which turning would give up.
    MachineBlock afterExiting = order.get(order.indexOf(exiting) + 1);
    return bottom.successors().stream().noneMatch(to -> !members.contains(to) && chains.isHead(to))
        && fallInto(top) < exitFrequency
        && (!exiting.successors().contains(afterExiting) || bottom.successors().contains(top));
  }
}
