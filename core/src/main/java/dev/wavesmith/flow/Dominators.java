package dev.wavesmith.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dominator tree: which blocks lie on every path from the entry to a block. For a backward
 * order it is the tree of post-dominators, which lie on every path from a block to the exits.
 *
 * <p>It is built by the method of Lengauer and Tarjan, which is near linear on any graph. Nodes are
 * the ranks of the search, counted from 1. Node 0 stands for no block, and leads to each root.
 */
public final class Dominators<B extends Block<B>> {
  private final Order<B> order;
  private final int[] parents;

  // Each subtree is an interval of numbers, so that a query takes constant time.
  private final int[] starts;
  private final int[] sizes;
  private final int[] nodeAtStart;

  public Dominators(Order<B> order) {
    this.order = order;
    int count = order.blocks().size() + 1;
    parents = immediateDominators(count);
    sizes = new int[count];
    for (int node = count - 1; node > 0; node--) {
      sizes[parents[node]] += ++sizes[node];
    }
    starts = new int[count];
    nodeAtStart = new int[count];
    int[] used = new int[count];
    for (int node = 1; node < count; node++) {
      starts[node] = starts[parents[node]] + 1 + used[parents[node]];
      used[parents[node]] += sizes[node];
      nodeAtStart[starts[node]] = node;
    }
  }

  /** Whether both blocks can be reached and {@code above} dominates; a block dominates itself. */
  public boolean dominates(B above, B below) {
    int outer = node(above);
    int inner = node(below);
    return outer != 0
        && inner != 0
        && starts[outer] <= starts[inner]
        && starts[inner] < starts[outer] + sizes[outer];
  }

  /** The nearest other block that dominates this one, if there is any. */
  public @Nullable B parent(B block) {
    int parent = parents[node(block)];
    return parent == 0 ? null : block(parent);
  }

  /** The blocks whose {@link #parent} this one is. */
  public List<B> children(B block) {
    List<B> children = new ArrayList<>();
    int node = node(block);
    int end = node == 0 ? 0 : starts[node] + sizes[node];
    for (int start = starts[node] + 1; start < end; start += sizes[nodeAtStart[start]]) {
      children.add(block(nodeAtStart[start]));
    }
    return children;
  }

  Order<B> order() {
    return order;
  }

  private int node(B block) {
    return order.rank(block) + 1;
  }

  private B block(int node) {
    return order.ranked(node - 1);
  }

  private int[] immediateDominators(int count) {
    int[] dominators = new int[count];
    Forest forest = new Forest(count);
    // For each node, a linked list of those whose semidominator it is.
    int[] firstWaiting = new int[count];
    int[] nextWaiting = new int[count];
    for (int node = count - 1; node > 0; node--) {
      int parent = order.parentRank(node - 1) + 1;
      int semi = parent;
      for (B source : order.before(block(node))) {
        if (order.contains(source)) {
          semi = Math.min(semi, forest.semis[forest.lowestOnPath(node(source))]);
        }
      }
      nextWaiting[node] = firstWaiting[semi];
      firstWaiting[semi] = node;
      forest.link(node, parent, semi);
      for (int waiting = firstWaiting[parent]; waiting != 0; waiting = nextWaiting[waiting]) {
        int lowest = forest.lowestOnPath(waiting);
        dominators[waiting] = forest.semis[lowest] < parent ? lowest : parent;
      }
      firstWaiting[parent] = 0;
    }
    for (int node = 1; node < count; node++) {
      if (dominators[node] != forest.semis[node]) {
        dominators[node] = dominators[dominators[node]];
      }
    }
    return dominators;
  }

  /** The part of the search tree that is done, with its paths shortened as they are walked. */
  private static final class Forest {
    final int[] semis;
    private final int[] ancestors;
    private final int[] lowest;
    private final int[] path;

    /** Nodes are linked from the last down, so those below this one are still roots. */
    private int firstLinked;

    Forest(int count) {
      semis = new int[count];
      for (int node = 0; node < count; node++) {
        semis[node] = node;
      }
      lowest = semis.clone();
      ancestors = new int[count];
      path = new int[count];
      firstLinked = count;
    }

    void link(int node, int parent, int semi) {
      ancestors[node] = parent;
      semis[node] = semi;
      firstLinked = node;
    }

    /** Of a node and its linked ancestors, the one with the lowest semidominator. */
    int lowestOnPath(int node) {
      int length = 0;
      for (int at = node; ancestors[at] >= firstLinked; at = ancestors[at]) {
        path[length++] = at;
      }
      while (length > 0) {
        int at = path[--length];
        int above = ancestors[at];
        if (semis[lowest[above]] < semis[lowest[at]]) {
          lowest[at] = lowest[above];
        }
        ancestors[at] = ancestors[above];
      }
      return lowest[node];
    }
  }
}
