package dev.wavesmith.passes.late.layout;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import java.util.ArrayList;
import java.util.Comparator;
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
 */
final class Chains {
  /** An edge must be this many times hotter than its rivals to take a block before its turn. */
  private static final double HOT_RATIO = 4;

  /** Blocks in layout order. */
  static final class Chain {
    final List<MachineBlock> blocks = new ArrayList<>();
    int unplacedPredecessors;
  }

  private record Edge(MachineBlock from, double frequency) {}

  final Frequencies frequencies;

  /** Successors that were chosen ahead of time. */
  final Map<MachineBlock, MachineBlock> planned = new HashMap<>();

  private final Chain[] chainOf;
  private final List<MachineBlock> ready = new ArrayList<>();
  private Set<MachineBlock> region = Set.of();

  Chains(MachineFunction function, Frequencies frequencies) {
    this.frequencies = frequencies;
    chainOf = new Chain[function.blockNumberLimit()];
    Chain open = null;
    for (MachineBlock block : function.blocks()) {
      Chain chain = open == null ? new Chain() : open;
      chain.blocks.add(block);
      chainOf[block.number()] = chain;
      open = Branches.isTiedToNext(block) ? chain : null;
    }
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

  /** Puts all blocks of a region, which has a stable order, into the chain of {@code top}. */
  Chain join(Set<MachineBlock> blocks, MachineBlock top) {
    region = blocks;
    Chain chain = of(top);
    countPredecessors(chain);
    release(chain, top);
    Iterator<MachineBlock> leftovers = region.iterator();
    while (true) {
      MachineBlock next = bestSuccessor(tail(chain), chain);
      next = next != null ? next : hottestReady(chain);
      while (next == null && leftovers.hasNext()) {
        Chain other = of(leftovers.next());
        next = other == chain ? null : other.blocks.get(0);
      }
      if (next == null) {
        return chain;
      }
      Chain added = of(next);
      added.unplacedPredecessors = 0;
      release(added, top);
      for (MachineBlock block : added.blocks) {
        chain.blocks.add(block);
        chainOf[block.number()] = chain;
      }
    }
  }

  private void countPredecessors(Chain growing) {
    ready.clear();
    Set<Chain> counted = new HashSet<>(List.of(growing));
    for (MachineBlock member : region) {
      Chain chain = of(member);
      if (!counted.add(chain)) {
        continue;
      }
      for (MachineBlock block : chain.blocks) {
        for (MachineBlock predecessor : block.predecessors()) {
          chain.unplacedPredecessors +=
              region.contains(predecessor) && of(predecessor) != chain ? 1 : 0;
        }
      }
      if (chain.unplacedPredecessors == 0) {
        ready.add(chain.blocks.get(0));
      }
    }
  }

  /** Tells the successors of a chain that it has its place. */
  private void release(Chain placed, MachineBlock top) {
    for (MachineBlock block : placed.blocks) {
      for (MachineBlock successor : block.successors()) {
        Chain chain = of(successor);
        if (region.contains(successor)
            && chain != placed
            && successor != top
            && chain.unplacedPredecessors > 0
            && --chain.unplacedPredecessors == 0) {
          ready.add(chain.blocks.get(0));
        }
      }
    }
  }

  private @Nullable MachineBlock hottestReady(Chain chain) {
    ready.removeIf(block -> of(block) == chain);
    MachineBlock best = null;
    for (MachineBlock block : ready) {
      best = best == null || frequencies.of(block) > frequencies.of(best) ? block : best;
    }
    return best;
  }

  private @Nullable MachineBlock bestSuccessor(MachineBlock block, Chain chain) {
    List<MachineBlock> free = new ArrayList<>();
    for (MachineBlock successor : block.successors()) {
      if (region.contains(successor) && of(successor) != chain && isHead(successor)) {
        free.add(successor);
      }
    }
    MachineBlock plan = planned.remove(block);
    if (plan != null && free.contains(plan)) {
      return plan;
    }
    if (isTrellis(block, free, chain)) {
      return chooseInTrellis(block, free, chain);
    }
    MachineBlock best = null;
    for (MachineBlock successor : free) {
      if (!hasBetterClaimant(block, successor, chain)
          && (best == null
              || Frequencies.probability(block, successor)
                  > Frequencies.probability(block, best))) {
        best = successor;
      }
    }
    return best;
  }

  /** Whether a predecessor could still come just before the block, in place of the chain's tail. */
  private boolean isRival(MachineBlock predecessor, MachineBlock block, Chain chain) {
    return region.contains(predecessor) && of(predecessor) != chain && of(predecessor) != of(block);
  }

  private boolean hasBetterClaimant(MachineBlock block, MachineBlock successor, Chain chain) {
    if (of(successor).unplacedPredecessors == 0) {
      return false;
    }
    for (MachineBlock rival : successor.predecessors()) {
      if (isRival(rival, successor, chain)
          && isTail(rival)
          && frequencies.of(rival, successor) * HOT_RATIO >= frequencies.of(block, successor)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the block and its rivals all branch to the same two successors. */
  private boolean isTrellis(MachineBlock block, List<MachineBlock> pair, Chain chain) {
    if (block.successors().size() != 2 || pair.size() != 2) {
      return false;
    }
    for (MachineBlock successor : pair) {
      boolean contested = false;
      for (MachineBlock other : successor.predecessors()) {
        boolean isRival = !pair.contains(other) && isRival(other, successor, chain);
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
  private @Nullable MachineBlock chooseInTrellis(
      MachineBlock block, List<MachineBlock> pair, Chain chain) {
    List<Edge> left = edgesInto(pair.get(0), block, chain);
    List<Edge> right = edgesInto(pair.get(1), block, chain);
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
    planned.put(toRight == block ? toLeft : toRight, pair.get(toRight == block ? 0 : 1));
    return pair.get(toRight == block ? 1 : 0);
  }

  private List<Edge> edgesInto(MachineBlock successor, MachineBlock block, Chain chain) {
    List<Edge> edges = new ArrayList<>();
    for (MachineBlock from : successor.predecessors()) {
      if (from == block || isRival(from, successor, chain)) {
        edges.add(new Edge(from, frequencies.of(from, successor)));
      }
    }
    edges.sort(Comparator.comparingDouble(Edge::frequency).reversed());
    return edges;
  }
}
