package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.rules.hazard.Timeline;
import org.jspecify.annotations.Nullable;

/** Orders a graph from the top, one cycle at a time, taking the best node that has no hazard. */
final class ListScheduler {
  /** At most this many nodes compete at a time. */
  private static final int MOST_AVAILABLE = 256;

  /** Nodes in no particular order: the last takes the place of one that leaves. */
  private static final class Pool {
    final Node[] nodes;
    int size;

    Pool(int capacity) {
      nodes = new Node[capacity];
    }

    void add(Node node) {
      nodes[size++] = node;
    }

    Node take(int index) {
      Node node = nodes[index];
      nodes[index] = nodes[--size];
      return node;
    }
  }

  private final Timeline timeline;
  private final Pool available = new Pool(MOST_AVAILABLE);
  private final Pool deferred;
  private int cycle;
  private int deepest;
  private int matrixUnitFree;
  private int vectorCycles;
  private @Nullable Node cluster;

  private ListScheduler(Timeline timeline, int nodes) {
    deferred = new Pool(nodes);
    this.timeline = timeline;
  }

  static Node[] order(Graph graph, Timeline timeline) {
    graph.measurePaths();
    timeline.reset();
    ListScheduler scheduler = new ListScheduler(timeline, graph.nodes.length);
    for (Node node : graph.nodes) {
      if (node.unplacedPredecessors == 0) {
        scheduler.release(node);
      }
    }
    Node[] order = new Node[graph.nodes.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = scheduler.takeBest();
      scheduler.issue(order[i]);
    }
    return order;
  }

  private void release(Node node) {
    (available.size >= MOST_AVAILABLE || hasHazard(node) ? deferred : available).add(node);
  }

  private boolean hasHazard(Node node) {
    return (node.cost.matrixCycles() > 0 && matrixUnitFree > cycle)
        || timeline.waitStates(node.footprint) > 0;
  }

  private void admitDeferred() {
    for (int i = 0; i < deferred.size && available.size < MOST_AVAILABLE; ) {
      if (hasHazard(deferred.nodes[i])) {
        i++;
      } else {
        available.add(deferred.take(i));
      }
    }
  }

  private Node takeBest() {
    admitDeferred();
    for (int i = 0; i < available.size; ) {
      if (hasHazard(available.nodes[i])) {
        deferred.add(available.take(i));
      } else {
        i++;
      }
    }
    while (available.size == 0) {
      cycle++;
      timeline.stall(1);
      admitDeferred();
    }
    int best = 0;
    for (int i = 1; i < available.size; i++) {
      best = compare(available.nodes[i], available.nodes[best]) < 0 ? i : best;
    }
    return available.take(best);
  }

  /** Negative if the first is better. The criteria read in order of weight. */
  private int compare(Node one, Node other) {
    int elapsed = Math.max(deepest, cycle);
    int longerStall = stall(one) - stall(other);
    if (longerStall != 0) {
      return longerStall;
    } else if (cluster != null && (one.cluster == cluster) != (other.cluster == cluster)) {
      return one.cluster == cluster ? -1 : 1;
    } else if (vectorCycles > elapsed && one.cost.vectorCycles() != other.cost.vectorCycles()) {
      return one.cost.vectorCycles() - other.cost.vectorCycles();
    } else if (Math.max(one.depth, other.depth) > elapsed && one.depth != other.depth) {
      return one.depth - other.depth;
    }
    return one.height != other.height ? other.height - one.height : one.number - other.number;
  }

  private int stall(Node node) {
    return node.cost.stallsInOrder() ? Math.max(node.readyCycle - cycle, 0) : 0;
  }

  private void issue(Node node) {
    int start = Math.max(node.readyCycle, cycle);
    int end = start + node.cost.issueSlots();
    if (end > cycle) {
      timeline.issue(node.footprint);
      timeline.stall(end - cycle - 1);
    }
    cycle = end;
    cluster = node.cluster;
    deepest = Math.max(deepest, node.depth);
    vectorCycles += node.cost.vectorCycles();
    matrixUnitFree = Math.max(matrixUnitFree, start + node.cost.matrixCycles());
    for (Node.Edge edge = node.firstOut; edge != null; edge = edge.nextOut) {
      if (edge.reason != Node.Reason.CLUSTER) {
        edge.to.readyCycle = Math.max(edge.to.readyCycle, start + edge.latency);
        if (--edge.to.unplacedPredecessors == 0) {
          release(edge.to);
        }
      }
    }
  }
}
