package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.ExportTarget;
import java.util.ArrayList;
import java.util.List;

/** Frees exports from the order of other effects, and chains them with the positions first. */
final class ExportChain {
  private ExportChain() {}

  static void form(Graph graph) {
    List<Node> chain = new ArrayList<>();
    int positions = 0;
    for (Node node : graph.nodes) {
      if (node.instruction.has(Trait.EXPORT)) {
        long destination = node.instruction.operand(0).immediate();
        chain.add(ExportTarget.isPosition(destination) ? positions++ : chain.size(), node);
        for (Node.Edge edge : node.successors()) {
          if (edge.reason == Node.Reason.BARRIER) {
            bypass(graph, edge);
          }
        }
      }
    }
    for (int i = 1; i < chain.size(); i++) {
      for (Node.Edge edge : chain.get(i).predecessors()) {
        if (!edge.from.instruction.has(Trait.EXPORT) && edge.reason != Node.Reason.CLUSTER) {
          graph.order(edge.from, chain.get(0), Node.Reason.PREFERENCE);
        }
      }
      graph.order(chain.get(i - 1), chain.get(i), Node.Reason.BARRIER);
    }
  }

  /** What had to follow the export now follows only what the export had to. */
  private static void bypass(Graph graph, Node.Edge edge) {
    edge.from.remove(edge);
    for (Node.Edge earlier : edge.from.predecessors()) {
      if (earlier.reason == Node.Reason.BARRIER && !edge.to.instruction.has(Trait.EXPORT)) {
        graph.order(earlier.from, edge.to, Node.Reason.BARRIER);
      }
    }
  }
}
