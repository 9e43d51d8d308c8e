package dev.wavesmith.codegen.late.schedule;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** For each node of a graph, which of a few chosen ones a path from it leads to. */
final class Descendants {
  private final Graph graph;
  private final int words;

  /** A row of bits for each node, by its number. A chosen node counts as its own descendant. */
  private final long[] rows;

  private final Deque<Node> changed = new ArrayDeque<>();

  Descendants(Graph graph, List<Address> chosen) {
    this.graph = graph;
    words = (chosen.size() + Long.SIZE - 1) / Long.SIZE;
    rows = new long[words * graph.nodes.length];
    for (int i = 0; i < chosen.size(); i++) {
      rows[words * chosen.get(i).node().number + i / Long.SIZE] |= 1L << i;
    }
    for (int rank = graph.nodes.length - 1; rank >= 0; rank--) {
      for (Node.Edge edge = graph.ranked(rank).firstOut; edge != null; edge = edge.nextOut) {
        inherit(edge.from, edge.to);
      }
    }
  }

  /** Whether a path leads from a node to the chosen one with this index. */
  boolean include(Node from, int chosen) {
    return (rows[words * from.number + chosen / Long.SIZE] & 1L << chosen) != 0;
  }

  /** Does {@link Graph#order}, and follows the new paths. */
  void order(Node first, Node second, Node.Reason reason) {
    if (graph.order(first, second, reason) && inherit(first, second)) {
      for (Node node = first; node != null; node = changed.poll()) {
        for (Node.Edge edge = node.firstIn; edge != null; edge = edge.nextIn) {
          if (inherit(edge.from, node)) {
            changed.add(edge.from);
          }
        }
      }
    }
  }

  /** Gives one node the descendants of another, and says whether any was new. */
  private boolean inherit(Node heir, Node from) {
    long added = 0;
    for (int i = 0; i < words; i++) {
      added |= rows[words * from.number + i] & ~rows[words * heir.number + i];
      rows[words * heir.number + i] |= rows[words * from.number + i];
    }
    return added != 0;
  }
}
