package dev.wavesmith.passes.late.schedule;

import dev.wavesmith.machine.MachineInstruction;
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

    /** Cycles by which the later node is held back, beyond what its depth shows. */
    int delay;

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
  final List<Edge> predecessors = new ArrayList<>(4);
  final List<Edge> successors = new ArrayList<>(4);

  /** The debug instructions that follow it wherever it goes. */
  List<MachineInstruction> trailers = List.of();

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
    rank = number;
  }

  Edge precede(Node later, Reason reason, int latency) {
    Edge last = successors.isEmpty() ? null : successors.get(successors.size() - 1);
    if (last != null && last.to == later && last.reason == reason) {
      last.latency = Math.max(last.latency, latency);
      return last;
    }
    Edge edge = new Edge(this, later, reason, latency);
    successors.add(edge);
    later.predecessors.add(edge);
    return edge;
  }

  boolean directlyPrecedes(Node later) {
    for (int i = 0; i < successors.size(); i++) {
      if (successors.get(i).to == later) {
        return true;
      }
    }
    return false;
  }
}
