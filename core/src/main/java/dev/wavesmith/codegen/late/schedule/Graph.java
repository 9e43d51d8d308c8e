package dev.wavesmith.codegen.late.schedule;

/** The nodes of a region, kept in an order that respects all edges while more are added. */
final class Graph {
  final Node[] nodes;
  private final Node[] byRank;
  private final Node[] stack;
  private int search;

  Graph(Node[] nodes) {
    this.nodes = nodes;
    byRank = nodes.clone();
    stack = new Node[nodes.length];
  }

  /** The node at a place in an order that respects all edges. */
  Node ranked(int rank) {
    return byRank[rank];
  }

  /** Whether a path leads from one node to the other. It marks the nodes that it passes. */
  boolean reaches(Node from, Node to) {
    search++;
    stack[0] = from;
    from.lastSearch = search;
    int size = from.rank <= to.rank ? 1 : 0;
    while (size > 0) {
      Node node = stack[--size];
      if (node == to) {
        return true;
      }
      for (Node.Edge edge = node.firstOut; edge != null; edge = edge.nextOut) {
        Node next = edge.to;
        if (next.rank <= to.rank && next.lastSearch != search) {
          next.lastSearch = search;
          stack[size++] = next;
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
      int moved = 0;
      for (int rank = second.rank, end = first.rank; rank <= end; rank++) {
        if (byRank[rank].lastSearch == search) {
          stack[moved++] = byRank[rank];
        } else {
          place(byRank[rank], next++);
        }
      }
      for (int i = 0; i < moved; i++) {
        place(stack[i], next++);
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
      for (Node.Edge edge = node.firstIn; edge != null; edge = edge.nextIn) {
        node.depth = Math.max(node.depth, edge.from.depth + edge.latency);
        node.unplacedPredecessors += edge.reason == Node.Reason.CLUSTER ? 0 : 1;
      }
    }
    for (int rank = byRank.length - 1; rank >= 0; rank--) {
      Node node = byRank[rank];
      for (Node.Edge edge = node.firstOut; edge != null; edge = edge.nextOut) {
        node.height = Math.max(node.height, edge.to.height + edge.latency);
      }
    }
  }
}
