package dev.wavesmith.machine.flow;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import java.util.Arrays;

/** Which blocks lie on every path from the entry to a block, or from a block to the exits. */
public final class Dominators {
  private static final int UNKNOWN = -1;

  private final BlockGraph graph;
  private final int[] parents;

  // Each subtree is an interval of numbers, so that a query takes constant time.
  private final int[] starts;
  private final int[] sizes;

  private Dominators(BlockGraph graph) {
    this.graph = graph;
    int count = graph.blocks().size() + 1;
    parents = new int[count];
    Arrays.fill(parents, 1, count, UNKNOWN);
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int node = 1; node < count; node++) {
        int parent = commonAncestorOfSources(graph.block(node));
        changed |= parent != parents[node];
        parents[node] = parent;
      }
    }
    sizes = new int[count];
    for (int node = count - 1; node > 0; node--) {
      sizes[parents[node]] += ++sizes[node];
    }
    starts = new int[count];
    int[] used = new int[count];
    for (int node = 1; node < count; node++) {
      starts[node] = starts[parents[node]] + 1 + used[parents[node]];
      used[parents[node]] += sizes[node];
    }
  }

  public static Dominators of(BlockGraph graph) {
    return new Dominators(graph);
  }

  /** The post-dominators. */
  public static Dominators towardsExits(MachineFunction function) {
    return new Dominators(BlockGraph.reversed(function));
  }

  private int commonAncestorOfSources(MachineBlock block) {
    int common = graph.followsRoot(block) ? 0 : UNKNOWN;
    for (MachineBlock source : graph.sources(block)) {
      int other = graph.node(source);
      if (other == 0 || parents[other] == UNKNOWN) {
        continue;
      }
      common = common == UNKNOWN ? other : common;
      while (common != other) {
        if (common > other) {
          common = parents[common];
        } else {
          other = parents[other];
        }
      }
    }
    return common;
  }

  /** Whether both blocks can be reached and {@code above} dominates; a block dominates itself. */
  public boolean dominates(MachineBlock above, MachineBlock below) {
    int outer = graph.node(above);
    int inner = graph.node(below);
    return outer != 0
        && inner != 0
        && starts[outer] <= starts[inner]
        && starts[inner] < starts[outer] + sizes[outer];
  }
}
