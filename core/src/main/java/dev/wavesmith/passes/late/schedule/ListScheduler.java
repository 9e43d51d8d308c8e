package dev.wavesmith.passes.late.schedule;

import dev.wavesmith.rules.hazard.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders a graph from the top, one cycle at a time, taking the best node that has no hazard. */
final class ListScheduler {
  /** At most this many nodes compete at a time. */
  private static final int MOST_AVAILABLE = 256;

  private final Timeline timeline;
  private final List<Node> available = new ArrayList<>();
  private final List<Node> deferred = new ArrayList<>();
  private int cycle;
  private int deepest;
  private int matrixUnitFree;
  private int vectorCycles;
  private @Nullable Node cluster;

  private ListScheduler(Timeline timeline) {
    this.timeline = timeline;
  }

  static List<Node> order(Graph graph, Timeline timeline) {
    graph.measurePaths();
    timeline.reset();
    ListScheduler scheduler = new ListScheduler(timeline);
    for (Node node : graph.nodes) {
      if (node.unplacedPredecessors == 0) {
        scheduler.release(node);
      }
    }
    List<Node> order = new ArrayList<>(graph.nodes.size());
    while (order.size() < graph.nodes.size()) {
      Node node = scheduler.takeBest();
      scheduler.issue(node);
      order.add(node);
    }
    return order;
  }

  private void release(Node node) {
    (available.size() >= MOST_AVAILABLE || hasHazard(node) ? deferred : available).add(node);
  }

  private boolean hasHazard(Node node) {
    return (node.cost.matrixCycles() > 0 && matrixUnitFree > cycle)
        || timeline.waitStates(node.instruction) > 0;
  }

  private void admitDeferred() {
    for (int i = 0; i < deferred.size() && available.size() < MOST_AVAILABLE; ) {
      if (hasHazard(deferred.get(i))) {
        i++;
      } else {
        available.add(take(deferred, i));
      }
    }
  }

  private Node takeBest() {
    admitDeferred();
    for (int i = 0; i < available.size(); ) {
      if (hasHazard(available.get(i))) {
        deferred.add(take(available, i));
      } else {
        i++;
      }
    }
    while (available.isEmpty()) {
      cycle++;
      timeline.stall(1);
      admitDeferred();
    }
    int best = 0;
    for (int i = 1; i < available.size(); i++) {
      best = compare(available.get(i), available.get(best)) < 0 ? i : best;
    }
    return take(available, best);
  }

  private static Node take(List<Node> nodes, int index) {
    Collections.swap(nodes, index, nodes.size() - 1);
    return nodes.remove(nodes.size() - 1);
  }

  /** Negative if the first is better. The criteria read in order of weight. */
  private int compare(Node one, Node other) {
    int elapsed = Math.max(deepest, cycle);
    if (stall(one) != stall(other)) {
      return stall(one) - stall(other);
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
      timeline.issue(node.instruction);
      timeline.stall(end - cycle - 1);
    }
    cycle = end;
    cluster = node.cluster;
    deepest = Math.max(deepest, node.depth);
    vectorCycles += node.cost.vectorCycles();
    matrixUnitFree = Math.max(matrixUnitFree, start + node.cost.matrixCycles());
    for (Node.Edge edge : node.successors) {
      if (edge.reason != Node.Reason.CLUSTER) {
        edge.to.readyCycle = Math.max(edge.to.readyCycle, start + edge.latency + edge.delay);
        if (--edge.to.unplacedPredecessors == 0) {
          release(edge.to);
        }
      }
    }
  }
}
