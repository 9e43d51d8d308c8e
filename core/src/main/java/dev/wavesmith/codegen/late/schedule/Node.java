package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.Footprint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction or a bundle in a dependence graph. */
final class Node {
  /** Why one node follows another. */
  enum Reason {
    DATA,
    /** The later one overwrites a register that the earlier one reads or writes. */
    REUSE,
    MEMORY,
    /** One of the two has effects that nothing describes. */
    BARRIER,
    /** Only to keep other instructions out of a cluster. */
    PREFERENCE,
    /** The two should be neighbours. It does not bind. */
    CLUSTER
  }

  /** An edge, whose latency is the cycles from one start to the other. */
  static final class Edge {
    final Node from;
    final Node to;
    final Reason reason;
    int latency;

    // The next edge that leaves the same node, and the next that enters the same one.
    @Nullable Edge nextOut;
    @Nullable Edge nextIn;

    Edge(Node from, Node to, Reason reason, int latency) {
      this.from = from;
      this.to = to;
      this.reason = reason;
      this.latency = latency;
    }
  }

  final MachineInstruction instruction;

  /** The place in the original order. */
  final int number;

  final Cost cost;
  final Footprint footprint;

  // The edges that enter it and that leave it, in the order in which they were added.
  @Nullable Edge firstIn;
  @Nullable Edge firstOut;
  private @Nullable Edge lastIn;
  private @Nullable Edge lastOut;

  /** The member that stands for its cluster, or null. */
  @Nullable Node cluster;

  /** The place in an order that respects all edges. */
  int rank;

  // The longest paths from the start of the region, and to its end.
  int depth;
  int height;

  int readyCycle;
  int unplacedPredecessors;
  int lastSearch;

  Node(MachineInstruction instruction, int number, Cost cost) {
    this.instruction = instruction;
    this.number = number;
    this.cost = cost;
    footprint = new Footprint(instruction);
    rank = number;
  }

  Edge precede(Node later, Reason reason, int latency) {
    Edge last = lastOut;
    if (last != null && last.to == later && last.reason == reason) {
      last.latency = Math.max(last.latency, latency);
      return last;
    }
    Edge edge = new Edge(this, later, reason, latency);
    appendOut(edge);
    later.appendIn(edge);
    return edge;
  }

  private void appendOut(Edge edge) {
    if (lastOut == null) {
      firstOut = edge;
    } else {
      lastOut.nextOut = edge;
    }
    lastOut = edge;
  }

  private void appendIn(Edge edge) {
    if (lastIn == null) {
      firstIn = edge;
    } else {
      lastIn.nextIn = edge;
    }
    lastIn = edge;
  }

  /** The edges that leave it, as a list that later changes do not affect. */
  List<Edge> successors() {
    List<Edge> edges = new ArrayList<>();
    for (Edge edge = firstOut; edge != null; edge = edge.nextOut) {
      edges.add(edge);
    }
    return edges;
  }

  /** The edges that enter it, as a list that later changes do not affect. */
  List<Edge> predecessors() {
    List<Edge> edges = new ArrayList<>();
    for (Edge edge = firstIn; edge != null; edge = edge.nextIn) {
      edges.add(edge);
    }
    return edges;
  }

  /** Takes out an edge that leaves this node. */
  void remove(Edge removed) {
    List<Edge> leaving = successors();
    List<Edge> entering = removed.to.predecessors();
    leaving.remove(removed);
    entering.remove(removed);
    firstOut = null;
    lastOut = null;
    removed.to.firstIn = null;
    removed.to.lastIn = null;
    for (Edge edge : leaving) {
      edge.nextOut = null;
      appendOut(edge);
    }
    for (Edge edge : entering) {
      edge.nextIn = null;
      removed.to.appendIn(edge);
    }
  }

  boolean directlyPrecedes(Node later) {
    for (Edge edge = firstOut; edge != null; edge = edge.nextOut) {
      if (edge.to == later) {
        return true;
      }
    }
    return false;
  }
}
