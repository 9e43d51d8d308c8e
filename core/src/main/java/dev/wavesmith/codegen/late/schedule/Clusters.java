package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.rules.MemoryAccess;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Marks the instructions that should be neighbours, and keeps others from between them. */
final class Clusters {
  private Clusters() {}

  /**
   * Clusters loads, or stores, that go to neighbouring addresses and do not depend on each other.
   */
  static void ofAccesses(Graph graph, Trait direction, int mostDwords) {
    List<Address> accesses = new ArrayList<>();
    for (Node node : graph.nodes) {
      Address address = node.instruction.has(direction) ? Address.of(node) : null;
      if (address != null) {
        accesses.add(address);
      }
    }
    if (accesses.size() < 2) {
      return;
    }
    Collections.sort(accesses);
    Descendants descendants = new Descendants(graph, accesses);
    // The length and size of the cluster that ends at each access; zero until it joins one.
    int[] lengths = new int[accesses.size()];
    int[] bytes = new int[accesses.size()];
    for (int i = 0; i < accesses.size(); i++) {
      Address last = accesses.get(i);
      int k = i + 1;
      while (k < accesses.size()
          && (lengths[k] > 0
              || descendants.include(last.node(), k)
              || descendants.include(accesses.get(k).node(), i))) {
        k++;
      }
      if (k == accesses.size()) {
        continue;
      }
      Address next = accesses.get(k);
      int length = Math.max(lengths[i], 1) + 1;
      int size = (lengths[i] > 0 ? bytes[i] : last.bytes()) + next.bytes();
      if (shareBase(last, next) && (size / length + 3) / 4 * length <= mostDwords) {
        lengths[k] = length;
        bytes[k] = size;
        joinAccesses(descendants, last.node(), next.node(), direction == Trait.LOAD);
        Node leader = lengths[i] > 0 ? last.node().cluster : last.node();
        last.node().cluster = leader;
        next.node().cluster = leader;
      }
    }
  }

  private static boolean shareBase(Address one, Address other) {
    if (one.bases().isEmpty() || other.bases().isEmpty()) {
      return one.bases().size() == other.bases().size();
    }
    return one.bases().get(0).isIdenticalTo(other.bases().get(0))
        || MemoryAccess.reachSameObject(one.node().instruction, other.node().instruction);
  }

  private static void joinAccesses(Descendants graph, Node one, Node other, boolean loads) {
    Node first = one.number < other.number ? one : other;
    Node second = first == one ? other : one;
    graph.order(first, second, Node.Reason.CLUSTER);
    for (Node.Edge edge : loads ? first.successors() : second.predecessors()) {
      if (loads && edge.to != second) {
        graph.order(second, edge.to, Node.Reason.PREFERENCE);
      } else if (!loads && edge.from != first) {
        graph.order(edge.from, first, Node.Reason.PREFERENCE);
      }
    }
  }

  /** Pairs each instruction that can dual-issue with the first later one that suits it. */
  static void ofPairs(Graph graph, DualIssue dualIssue) {
    List<Node> single = new ArrayList<>();
    for (Node node : graph.nodes) {
      if (dualIssue.isCandidate(node.instruction)) {
        single.add(node);
      }
    }
    for (int i = 0; i < single.size(); i++) {
      Node first = single.get(i);
      for (int k = i + 1; k < single.size() && first.cluster == null; k++) {
        Node second = single.get(k);
        if (second.cluster == null
            && dualIssue.canPair(first.instruction, second.instruction)
            && graph.order(first, second, Node.Reason.CLUSTER)) {
          joinPair(graph, first, second);
        }
      }
    }
  }

  private static void joinPair(Graph graph, Node first, Node second) {
    first.cluster = first;
    second.cluster = first;
    for (Node.Edge edge = first.firstOut; edge != null; edge = edge.nextOut) {
      if (edge.to == second) {
        edge.latency = 0;
      } else if (edge.reason != Node.Reason.REUSE && edge.reason != Node.Reason.CLUSTER) {
        graph.order(second, edge.to, Node.Reason.PREFERENCE);
      }
    }
    for (Node.Edge edge = second.firstIn; edge != null; edge = edge.nextIn) {
      if (edge.from != first
          && edge.reason != Node.Reason.REUSE
          && edge.reason != Node.Reason.CLUSTER) {
        graph.order(edge.from, first, Node.Reason.PREFERENCE);
      }
    }
  }
}
