package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.flow.Cycles;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Grows runs of blocks that follow each other in the layout. A chain takes on the likeliest
 * successor that no other block has a better claim to; failing that, the hottest chain whose
 * predecessors are all placed. The work is done for one region at a time: a loop, or the function.
 * A tiny block may be copied on the way.
 */
final class Chains {
  /** An edge must be this many times hotter than its rivals to take a block before its turn. */
  private static final double HOT_RATIO = 4;

  /** Blocks in layout order. */
  static final class Chain {
    final List<MachineBlock> blocks = new ArrayList<>();
    int unplacedPredecessors;
  }

  /** An edge into a block. The hottest sort first. */
  private record Edge(MachineBlock from, double frequency) implements Comparable<Edge> {
    @Override
    public int compareTo(Edge other) {
      return Double.compare(other.frequency, frequency);
    }
  }

  final Frequencies frequencies;

  /** Successors that were chosen ahead of time. */
  final Map<MachineBlock, MachineBlock> planned = new HashMap<>();

  /** The planned edges whose targets are to be copied to their other predecessors. */
  private final Map<MachineBlock, MachineBlock> plannedCopies;

  private final Cycles<MachineBlock> loops;
  private final Tails tails;
  private final CopyChoices copies;
  private final Chain[] chainOf;
  private final List<MachineBlock> ready = new ArrayList<>();
  private Set<MachineBlock> region = Set.of();

  /** The chain that is growing. */
  private Chain chain = new Chain();

  Chains(
      MachineFunction function, Cycles<MachineBlock> loops, Frequencies frequencies, Tails tails) {
    this.loops = loops;
    this.tails = tails;
    this.frequencies = frequencies;
    chainOf = new Chain[function.blockNumberLimit()];
    Chain open = null;
    for (MachineBlock block : function.blocks()) {
      Chain own = open == null ? new Chain() : open;
      own.blocks.add(block);
      chainOf[block.number()] = own;
      open = Branches.isTiedToNext(block) ? own : null;
    }
    copies = new CopyChoices(function, this, tails);
    plannedCopies = copies.runsOfTriangles(function);
    planned.putAll(plannedCopies);
  }

  Chain of(MachineBlock block) {
    return chainOf[block.number()];
  }

  boolean isHead(MachineBlock block) {
    return of(block).blocks.get(0) == block;
  }

  boolean isTail(MachineBlock block) {
    return tail(of(block)) == block;
  }

  static MachineBlock tail(Chain chain) {
    return chain.blocks.get(chain.blocks.size() - 1);
  }

  /** Chooses a block's successor ahead of time. */
  void plan(MachineBlock block, MachineBlock successor) {
    planned.put(block, successor);
    plannedCopies.remove(block);
  }

  boolean isInRegion(MachineBlock block) {
    return region.contains(block);
  }

  boolean isPlaced(MachineBlock block) {
    return of(block) == chain;
  }

  /**
   * Puts all blocks of a region, which has a stable order, into the chain of {@code top}. A block
   * that copies have replaced leaves the region.
   */
  Chain join(Set<MachineBlock> blocks, MachineBlock top) {
    region = blocks;
    chain = of(top);
    countPredecessors();
    release(chain.blocks, top);
    Iterator<MachineBlock> leftovers = List.copyOf(region).iterator();
    while (true) {
      MachineBlock last = tail(chain);
      MachineBlock next = bestSuccessor(last);
      if (next != null && (plannedCopies.remove(last, next) || copies.canServeOthers(last, next))) {
        copyRepeatedly(next, last, top);
        if (!last.successors().contains(next)) {
          continue;
        }
      }
      next = next != null ? next : hottestReady();
      while (next == null && leftovers.hasNext()) {
        MachineBlock block = leftovers.next();
        next = isPlaced(block) || !isInRegion(block) ? null : of(block).blocks.get(0);
      }
      if (next == null) {
        return chain;
      }
      Chain added = of(next);
      added.unplacedPredecessors = 0;
      release(added.blocks, top);
      for (MachineBlock block : added.blocks) {
        chain.blocks.add(block);
        chainOf[block.number()] = chain;
      }
    }
  }

  /** A block that has taken in its successor may itself be small enough to copy. */
  private void copyRepeatedly(MachineBlock first, MachineBlock last, MachineBlock top) {
    if (copyIsAbsorbed(first, last)) {
      int size = chain.blocks.size();
      while (size > 1 && copyIsAbsorbed(chain.blocks.get(size - 1), chain.blocks.get(size - 2))) {
        size--;
      }
      release(List.of(tail(chain)), top);
    }
  }

  /** Copies a block, and says whether it is gone because the one before it took a copy too. */
  private boolean copyIsAbsorbed(MachineBlock block, MachineBlock before) {
    List<MachineBlock> takers = tails.isCopyable(block) ? Tails.copy(block, before) : List.of();
    for (MachineBlock taker : takers) {
      for (MachineBlock successor : taker.successors()) {
        if (isInRegion(successor) && isRival(taker, successor) && !isPlaced(successor)) {
          of(successor).unplacedPredecessors++;
        }
      }
    }
    if (!takers.isEmpty() && block.predecessors().isEmpty() && !Tails.isNamed(block)) {
      of(block).blocks.remove(block);
      ready.remove(block);
      region.remove(block);
      loops.remove(block);
      block.function().removeBlock(block);
    }
    return takers.contains(before);
  }

  private void countPredecessors() {
    ready.clear();
    Set<Chain> counted = new HashSet<>(List.of(chain));
    for (MachineBlock member : region) {
      Chain own = of(member);
      if (!counted.add(own)) {
        continue;
      }
      for (MachineBlock block : own.blocks) {
        for (MachineBlock predecessor : block.predecessors()) {
          own.unplacedPredecessors += isInRegion(predecessor) && of(predecessor) != own ? 1 : 0;
        }
      }
      if (own.unplacedPredecessors == 0) {
        ready.add(own.blocks.get(0));
      }
    }
  }

  /** Tells the successors of these blocks, which share a chain, that they have their place. */
  private void release(List<MachineBlock> placed, MachineBlock top) {
    for (MachineBlock block : placed) {
      for (MachineBlock successor : block.successors()) {
        Chain waiting = of(successor);
        if (isInRegion(successor)
            && waiting != of(block)
            && successor != top
            && waiting.unplacedPredecessors > 0
            && --waiting.unplacedPredecessors == 0) {
          ready.add(waiting.blocks.get(0));
        }
      }
    }
  }

  private @Nullable MachineBlock hottestReady() {
    MachineBlock best = null;
    for (Iterator<MachineBlock> blocks = ready.iterator(); blocks.hasNext(); ) {
      MachineBlock block = blocks.next();
      if (isPlaced(block)) {
        blocks.remove();
      } else if (best == null || frequencies.of(block) > frequencies.of(best)) {
        best = block;
      }
    }
    return best;
  }

  /** The successors that could come next after a block. */
  List<MachineBlock> freeSuccessors(MachineBlock block) {
    List<MachineBlock> free = new ArrayList<>();
    for (MachineBlock successor : block.successors()) {
      if (isInRegion(successor) && !isPlaced(successor) && isHead(successor)) {
        free.add(successor);
      }
    }
    return free;
  }

  /** How likely a block is to go on to one of the region that has no place yet. */
  double openProbability(MachineBlock block) {
    double open = 1;
    for (MachineBlock successor : block.successors()) {
      open -=
          isInRegion(successor) && !isPlaced(successor)
              ? 0
              : Frequencies.probability(block, successor);
    }
    return open;
  }

  private @Nullable MachineBlock bestSuccessor(MachineBlock block) {
    List<MachineBlock> free = freeSuccessors(block);
    MachineBlock plan = planned.remove(block);
    if (plan != null && free.contains(plan)) {
      return plan;
    }
    plannedCopies.remove(block);
    if (isTrellis(block, free)) {
      return chooseInTrellis(block, free);
    }
    MachineBlock best = null;
    double bestProbability = 0;
    for (MachineBlock successor : free) {
      double probability = Frequencies.probability(block, successor);
      if (!hasBetterClaimant(block, successor) && (best == null || probability > bestProbability)) {
        best = successor;
        bestProbability = probability;
      }
    }
    // A copy settles another block's claim.
    double rivalling = best == null ? 0 : Math.min(1, bestProbability / openProbability(block));
    MachineBlock copied = null;
    for (MachineBlock successor : free) {
      double probability = Frequencies.probability(block, successor);
      if ((copied == null ? probability >= bestProbability : probability > bestProbability)
          && hasBetterClaimant(block, successor)
          && isWorthCopying(block, successor, rivalling)) {
        copied = successor;
        bestProbability = probability;
      }
    }
    return copied != null ? copied : best;
  }

  private boolean isWorthCopying(MachineBlock block, MachineBlock tail, double otherProbability) {
    return copies.canServeOthers(block, tail) && copies.pays(block, tail, otherProbability);
  }

  /** Whether a predecessor could still come just before the block, in place of the chain's tail. */
  private boolean isRival(MachineBlock predecessor, MachineBlock block) {
    return isInRegion(predecessor) && !isPlaced(predecessor) && of(predecessor) != of(block);
  }

  boolean hasBetterClaimant(MachineBlock block, MachineBlock successor) {
    if (of(successor).unplacedPredecessors == 0) {
      return false;
    }
    for (MachineBlock rival : successor.predecessors()) {
      if (rival != block
          && isRival(rival, successor)
          && isTail(rival)
          && frequencies.of(rival, successor) * HOT_RATIO >= frequencies.of(block, successor)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the block and its rivals all branch to the same two successors. */
  private boolean isTrellis(MachineBlock block, List<MachineBlock> pair) {
    if (block.successors().size() != 2 || pair.size() != 2) {
      return false;
    }
    for (MachineBlock successor : pair) {
      boolean contested = false;
      for (MachineBlock other : successor.predecessors()) {
        boolean isRival = !pair.contains(other) && isRival(other, successor);
        if (((isRival || pair.contains(other)) && !pair.containsAll(other.successors()))
            || (isRival && other.successors().size() != 2)) {
          return false;
        }
        contested |= isRival;
      }
      if (!contested) {
        return false;
      }
    }
    return true;
  }

  /** Picks the two hottest edges that can both fall through, and plans the one that is not ours. */
  private @Nullable MachineBlock chooseInTrellis(MachineBlock block, List<MachineBlock> pair) {
    List<Edge> left = edgesInto(pair.get(0), block);
    List<Edge> right = edgesInto(pair.get(1), block);
    MachineBlock toLeft = left.get(0).from;
    MachineBlock toRight = right.get(0).from;
    if (toLeft == toRight) {
      if (left.get(0).frequency + right.get(1).frequency
          < right.get(0).frequency + left.get(1).frequency) {
        toLeft = left.get(1).from;
      } else {
        toRight = right.get(1).from;
      }
    }
    if (toLeft != block && toRight != block) {
      return null;
    }
    MachineBlock ours = pair.get(toRight == block ? 1 : 0);
    MachineBlock theirs = pair.get(toRight == block ? 0 : 1);
    MachineBlock rival = toRight == block ? toLeft : toRight;
    if (rival == ours && isWorthCopying(block, theirs, Frequencies.probability(block, ours))) {
      return theirs;
    }
    plan(rival, theirs);
    return ours;
  }

  private List<Edge> edgesInto(MachineBlock successor, MachineBlock block) {
    List<Edge> edges = new ArrayList<>();
    for (MachineBlock from : successor.predecessors()) {
      if (from == block || isRival(from, successor)) {
        edges.add(new Edge(from, frequencies.of(from, successor)));
      }
    }
    Collections.sort(edges);
    return edges;
  }
}
