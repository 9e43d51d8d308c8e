package dev.wavesmith.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The blocks that a depth-first search reaches, in reverse post order: each stands before those
 * that it leads to, but for the edges that close a cycle. A search that runs backwards turns every
 * edge round, and so does any analysis that is given its order.
 */
public final class Order<B extends Block<B>> {
  /** The position of a block that the search did not reach. */
  public static final int NOWHERE = -1;

  private final Graph<B> graph;
  private final boolean isBackward;
  private final List<B> blocks = new ArrayList<>();
  private final int[] positions;

  // The tree of the search. A block's rank is its index in `discovered`, and its subtree is the
  // ranks from its own up to its end.
  private final List<B> discovered = new ArrayList<>();
  private final int[] ranks;
  private final int[] parentRanks;
  private final int[] endRanks;

  private Order(Graph<B> graph, boolean isBackward, List<B> roots) {
    this.graph = graph;
    this.isBackward = isBackward;
    ranks = new int[graph.blockNumberLimit()];
    Arrays.fill(ranks, NOWHERE);
    positions = ranks.clone();
    parentRanks = new int[graph.blocks().size()];
    endRanks = new int[parentRanks.length];
    int[] edgesSeen = new int[parentRanks.length];
    for (B root : roots) {
      if (rank(root) == NOWHERE) {
        search(root, edgesSeen);
      }
    }
    Collections.reverse(blocks);
    for (int i = 0; i < blocks.size(); i++) {
      positions[blocks.get(i).number()] = i;
    }
  }

  /** The blocks that the entry leads to. */
  public static <B extends Block<B>> Order<B> fromEntry(Graph<B> graph) {
    List<B> all = graph.blocks();
    return new Order<>(graph, false, all.isEmpty() ? all : List.of(all.get(0)));
  }

  /** All blocks. Those that the entry does not lead to come first. */
  public static <B extends Block<B>> Order<B> ofAll(Graph<B> graph) {
    return new Order<>(graph, false, graph.blocks());
  }

  /** All blocks, backwards. An endless loop has no exit, so its last block serves as one. */
  public static <B extends Block<B>> Order<B> fromExits(Graph<B> graph) {
    List<B> all = graph.blocks();
    List<B> roots = new ArrayList<>();
    for (B block : all) {
      if (block.successors().isEmpty()) {
        roots.add(block);
      }
    }
    for (int i = all.size() - 1; i >= 0; i--) {
      roots.add(all.get(i));
    }
    return new Order<>(graph, true, roots);
  }

  private void search(B root, int[] edgesSeen) {
    int rank = discover(root, NOWHERE);
    while (rank != NOWHERE) {
      B block = discovered.get(rank);
      List<B> edges = after(block);
      if (edgesSeen[rank] == edges.size()) {
        blocks.add(block);
        endRanks[rank] = discovered.size();
        rank = parentRanks[rank];
      } else {
        B next = edges.get(edgesSeen[rank]++);
        rank = rank(next) == NOWHERE ? discover(next, rank) : rank;
      }
    }
  }

  private int discover(B block, int parentRank) {
    int rank = discovered.size();
    discovered.add(block);
    ranks[block.number()] = rank;
    parentRanks[rank] = parentRank;
    return rank;
  }

  public List<B> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  /** The block's index in {@link #blocks}, or {@link #NOWHERE}. */
  public int position(B block) {
    return positions[block.number()];
  }

  public boolean contains(B block) {
    return position(block) != NOWHERE;
  }

  /** Whether an edge leads back in the order, and so closes a cycle. */
  public boolean isBackEdge(B from, B to) {
    return position(to) <= position(from);
  }

  public boolean hasCycle() {
    for (B block : blocks) {
      for (B next : after(block)) {
        if (isBackEdge(block, next)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * The blocks of each outermost cycle, and each other block alone. No edge leads to an earlier
   * one. Unlike {@link Cycles}, this takes linear time however deep the cycles are nested.
   */
  public List<List<B>> components() {
    List<List<B>> components = new ArrayList<>();
    BitSet placed = new BitSet();
    for (B head : blocks) {
      if (placed.get(head.number())) {
        continue;
      }
      // In this order, whatever leads to the head and is not yet placed is also reached from it.
      List<B> members = new ArrayList<>(List.of(head));
      placed.set(head.number());
      for (int i = 0; i < members.size(); i++) {
        for (B source : before(members.get(i))) {
          if (contains(source) && !placed.get(source.number())) {
            placed.set(source.number());
            members.add(source);
          }
        }
      }
      components.add(members);
    }
    return components;
  }

  Graph<B> graph() {
    return graph;
  }

  /** The blocks that this one leads to, in the direction of the search. */
  List<B> after(B block) {
    return isBackward ? block.predecessors() : block.successors();
  }

  List<B> before(B block) {
    return isBackward ? block.successors() : block.predecessors();
  }

  int rank(B block) {
    return ranks[block.number()];
  }

  B ranked(int rank) {
    return discovered.get(rank);
  }

  /** The rank of the block from which the search came to this rank; none for a root. */
  int parentRank(int rank) {
    return parentRanks[rank];
  }

  /** Whether the search came to {@code below} by way of {@code above}, or both are the same. */
  boolean isAncestor(B above, B below) {
    return rank(above) <= rank(below) && rank(below) < endRanks[rank(above)];
  }
}
