package dev.wavesmith.passes.late.schedule;

import java.util.ArrayList;
import java.util.List;

/** The nodes of a region, kept in an order that respects all edges while more are added. */
final class Graph {
  final List<Node> nodes;
  private final Node[] byRank;
  private final List<Node> stack = new ArrayList<>();
  private int search;

  Graph(List<Node> nodes) {
    this.nodes = nodes;
    byRank = nodes.toArray(new Node[0]);
  }

  /** Whether a path leads from one node to the other. It marks the nodes that it passes. */
  boolean reaches(Node from, Node to) {
    search++;
    stack.clear();
    stack.add(from);
    from.lastSearch = search;
    while (!stack.isEmpty() && from.rank <= to.rank) {
      Node node = stack.remove(stack.size() - 1);
      if (node == to) {
        return true;
      }
      for (int i = 0; i < node.successors.size(); i++) {
        Node next = node.successors.get(i).to;
        if (next.rank <= to.rank && next.lastSearch != search) {
          next.lastSearch = search;
          stack.add(next);
        }
      }
    }
    return false;
  }

  /** Puts one node before another, unless that makes a cycle. */
  boolean order(Node first, Node second, Node.Reason reason) {
    if (first.rank >= second.rank) {
      if (reaches(second, first)) {
        return false;
      }
      // What the search has marked moves behind the rest of the range.
      int next = second.rank;
      for (int rank = second.rank, end = first.rank; rank <= end; rank++) {
        if (byRank[rank].lastSearch == search) {
          stack.add(byRank[rank]);
        } else {
          place(byRank[rank], next++);
        }
      }
      for (Node moved : stack) {
        place(moved, next++);
      }
    }
    if (reason != Node.Reason.PREFERENCE || !first.directlyPrecedes(second)) {
      first.precede(second, reason, 0);
    }
    return true;
  }

  private void place(Node node, int rank) {
    node.rank = rank;
    byRank[rank] = node;
  }

  void measurePaths() {
    for (Node node : byRank) {
      for (Node.Edge edge : node.predecessors) {
        node.depth = Math.max(node.depth, edge.from.depth + edge.latency);
        node.unplacedPredecessors += edge.reason == Node.Reason.CLUSTER ? 0 : 1;
      }
    }
    for (int rank = byRank.length - 1; rank >= 0; rank--) {
      Node node = byRank[rank];
      for (Node.Edge edge : node.successors) {
        node.height = Math.max(node.height, edge.to.height + edge.latency + edge.delay);
      }
    }
  }
}
