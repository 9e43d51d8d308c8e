package dev.wavesmith.codegen.late.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders a graph from its end, so that results are made as long before their use as they need.
 * Hazards look backwards, and are left to the pass that cures them.
 */
final class BottomUpScheduler {
  private final List<Node> available = new ArrayList<>();
  private final int[] unplacedSuccessors;
  private int cycle;
  private int highest;
  private @Nullable Node cluster;

  private BottomUpScheduler(Graph graph) {
    unplacedSuccessors = new int[graph.nodes.length];
    for (int i = graph.nodes.length - 1; i >= 0; i--) {
      Node node = graph.nodes[i];
      // Until the paths are measured, the height is the wait for a use after the region.
      node.readyCycle = node.height;
      for (Node.Edge edge = node.firstOut; edge != null; edge = edge.nextOut) {
        unplacedSuccessors[i] += edge.reason == Node.Reason.CLUSTER ? 0 : 1;
      }
      if (unplacedSuccessors[i] == 0) {
        available.add(node);
      }
    }
    graph.measurePaths();
  }

  static Node[] order(Graph graph) {
    BottomUpScheduler scheduler = new BottomUpScheduler(graph);
    Node[] order = new Node[graph.nodes.length];
    for (int i = order.length - 1; i >= 0; i--) {
      order[i] = scheduler.takeBest();
      scheduler.issue(order[i]);
    }
    return order;
  }

  private Node takeBest() {
    int best = 0;
    for (int i = 1; i < available.size(); i++) {
      best = compare(available.get(i), available.get(best)) < 0 ? i : best;
    }
    Collections.swap(available, best, available.size() - 1);
    return available.remove(available.size() - 1);
  }

  /** Negative if the first is better. The criteria read in order of weight. */
  private int compare(Node one, Node other) {
    if (cluster != null && (one.cluster == cluster) != (other.cluster == cluster)) {
      return one.cluster == cluster ? -1 : 1;
    } else if (Math.max(one.height, other.height) > Math.max(highest, cycle)
        && one.height != other.height) {
      return one.height - other.height;
    }
    return one.depth != other.depth ? other.depth - one.depth : one.number - other.number;
  }

  private void issue(Node node) {
    int start = Math.max(node.readyCycle, cycle);
    cycle = start + node.cost.issueSlots();
    cluster = node.cluster;
    highest = Math.max(highest, node.height);
    for (Node.Edge edge = node.firstIn; edge != null; edge = edge.nextIn) {
      if (edge.reason != Node.Reason.CLUSTER) {
        edge.from.readyCycle = Math.max(edge.from.readyCycle, start + edge.latency);
        if (--unplacedSuccessors[edge.from.number] == 0) {
          available.add(edge.from);
        }
      }
    }
  }
}
