package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.codegen.late.memory.LegalizeMemory;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.hazard.Timeline;
import dev.wavesmith.rules.hazard.Timing;
import java.util.IdentityHashMap;

/** Finds the order of one region after another, and changes no instruction. One for each thread. */
final class RegionScheduler {
  /** Makes all else go first, since a fence waits for the loads before it. */
  private static final int FENCE_LATENCY = 2000;

  private final MachineFunction function;
  private final Timing timing;
  private final Timeline timeline;
  private final RegisterDependences registers;
  private final Aliasing aliasing;
  private final DualIssue dualIssue;
  private final IdentityHashMap<Opcode, Cost> costs = new IdentityHashMap<>();
  private final boolean clustersAccesses;
  private final boolean clustersPairs;
  private final boolean isBottomUp;
  private final int signalLatency;

  RegionScheduler(MachineFunction function, PassContext context, Timing timing, Timeline timeline) {
    this.function = function;
    this.timing = timing;
    this.timeline = timeline;
    registers = new RegisterDependences(timing);
    aliasing = new Aliasing(function.ir());
    dualIssue = new DualIssue(function.target(), context);
    clustersAccesses = context.get(SchedulePostRa.CLUSTER);
    clustersPairs = context.get(CreateDualIssue.ENABLE) && dualIssue.isAvailable();
    isBottomUp = context.get(SchedulePostRa.DIRECTION) == SchedulePostRa.Direction.BOTTOM_UP;
    signalLatency = context.get(SchedulePostRa.SIGNAL_LATENCY).intValue();
  }

  void plan(Region region) {
    Node[] nodes = new Node[region.instructions.length];
    boolean hasPipelines = false;
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = new Node(region.instructions[i], i, cost(region.instructions[i]));
      hasPipelines |= Pipelines.isRequest(region.instructions[i]);
    }
    registers.link(nodes, region.boundary, region.liveOut);
    MemoryDependences.link(nodes, aliasing);
    Graph graph = new Graph(nodes);
    if (hasPipelines) {
      SchedulingBarriers.apply(graph);
      Pipelines.form(graph);
    } else {
      addPreferences(graph);
    }
    region.plan(isBottomUp ? BottomUpScheduler.order(graph) : ListScheduler.order(graph, timeline));
  }

  /** What is preferred where the program asks for no pipeline. */
  private void addPreferences(Graph graph) {
    if (clustersAccesses) {
      Clusters.ofAccesses(graph, Trait.LOAD, function.info().maxMemoryClusterDwords);
      if (function.target().has(Feature.STORE_CLAUSES)) {
        Clusters.ofAccesses(graph, Trait.STORE, function.info().maxMemoryClusterDwords);
      }
    }
    SchedulingBarriers.apply(graph);
    if (clustersPairs) {
      Clusters.ofPairs(graph, dualIssue);
    }
    ExportChain.form(graph);
    for (Node node : graph.nodes) {
      delaySynchronization(node);
    }
  }

  private Cost cost(MachineInstruction instruction) {
    // What a matrix instruction or a copy costs may depend on its operands.
    Cost cost = costs.get(instruction.opcode());
    if (cost == null || cost.matrixCycles() > 0 || instruction.is(Op.COPY)) {
      cost = Cost.of(instruction, timing);
      costs.put(instruction.opcode(), cost);
    }
    return cost;
  }

  private void delaySynchronization(Node node) {
    boolean isFence =
        node.instruction.is(Op.ATOMIC_FENCE) && LegalizeMemory.reachesOtherWaves(node.instruction);
    if (!isFence && !node.instruction.is(Op.S_BARRIER_WAIT)) {
      return;
    }
    for (Node.Edge edge : node.predecessors()) {
      MachineInstruction earlier = edge.from.instruction;
      if (!isFence && earlier.opcode().operation().startsWith("S_BARRIER_SIGNAL")) {
        edge.latency += signalLatency;
      } else if (isFence
          && edge.reason == Node.Reason.BARRIER
          && MemoryAccess.mayLoad(earlier)
          && !MemoryAccess.mayStore(earlier)) {
        edge.latency += FENCE_LATENCY;
      }
    }
  }
}
