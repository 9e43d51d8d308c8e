package dev.wavesmith.passes.late.schedule;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.passes.Pass;
import dev.wavesmith.passes.PassContext;
import dev.wavesmith.passes.PassFlag;
import dev.wavesmith.passes.late.memory.LegalizeMemory;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Timing;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.rules.hazard.Timeline;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reorders allocated code to hide latencies. A block falls into regions at the instructions that
 * nothing may cross; each region gets a dependence graph, clusters, and a list schedule.
 */
public final class SchedulePostRa implements Pass {
  public static final PassFlag ENABLE =
      new PassFlag("enable-post-misched", "true", "schedule after register allocation");
  public static final PassFlag CLUSTER =
      new PassFlag("misched-cluster", "true", "keep accesses to one base together");
  public static final PassFlag SIGNAL_LATENCY =
      new PassFlag(
          "amdgpu-barrier-signal-wait-latency",
          "16",
          "the cycles to fill between a barrier's signal and wait");

  /** A longer region is scheduled in windows, which keeps the time linear. */
  private static final int LONGEST_REGION = 4096;

  private static final int WINDOW = 512;

  /** Makes all else go first, since a fence waits for the loads before it. */
  private static final int FENCE_LATENCY = 2000;

  @Override
  public void run(MachineFunction function, PassContext context) {
    Timing timing = Timing.of(function.target());
    if (timing != null && context.optimizes(function) && context.isOn(ENABLE)) {
      Regions regions = new Regions(function, context, timing);
      KillFlags kills = new KillFlags(function);
      for (MachineBlock block : function.blocks()) {
        regions.scheduleAll(block);
        kills.recompute(block);
      }
    }
  }

  private static boolean isBoundary(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_SETREG_B32,
          Op.S_SETREG_IMM32_B32,
          Op.S_SETPRIO,
          Op.S_SETPRIO_INC_WG,
          Op.S_SET_GPR_IDX_ON,
          Op.S_SET_GPR_IDX_OFF,
          Op.S_SET_GPR_IDX_MODE,
          Op.INLINEASM_BR,
          Op.CFI_INSTRUCTION,
          Op.EH_LABEL,
          Op.GC_LABEL,
          Op.ANNOTATION_LABEL,
          Op.FAKE_USE ->
          true;
      case Op.SCHED_BARRIER -> instruction.operand(0).immediate() == 0;
      case Op.SCHED_GROUP_BARRIER, Op.IGLP_OPT ->
          throw new InputError(
              instruction.span(), "postmisched does not support " + instruction.opcode().name());
      default ->
          instruction.hasInBundle(Trait.TERMINATOR)
              || instruction.hasInBundle(Trait.CALL)
              || instruction.writes(PhysicalRegister.EXEC);
    };
  }

  private static final class Regions {
    private final MachineFunction function;
    private final PassContext context;
    private final Timing timing;
    private final Timeline timeline;
    private final RegisterDependences registers;
    private final DualIssue dualIssue;
    private final IdentityHashMap<Opcode, Cost> costs = new IdentityHashMap<>();

    Regions(MachineFunction function, PassContext context, Timing timing) {
      this.function = function;
      this.context = context;
      this.timing = timing;
      timeline = Hazards.timeline(function);
      registers = new RegisterDependences(function.target(), timing);
      dualIssue = new DualIssue(function.target());
    }

    void scheduleAll(MachineBlock block) {
      BitSet liveOut = Units.liveOut(block);
      List<MachineInstruction> region = new ArrayList<>();
      for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
        if (isBoundary(at)) {
          scheduleInWindows(region, at, liveOut);
          region.clear();
        } else if (!at.isDebug()) {
          region.add(at);
        }
      }
      scheduleInWindows(region, null, liveOut);
    }

    private void scheduleInWindows(
        List<MachineInstruction> region, @Nullable MachineInstruction boundary, BitSet liveOut) {
      int step = region.size() > LONGEST_REGION ? WINDOW : LONGEST_REGION;
      for (int start = 0; start + 1 < region.size(); start += step) {
        int end = Math.min(start + step, region.size());
        schedule(
            region.subList(start, end), end < region.size() ? region.get(end) : boundary, liveOut);
      }
    }

    private void schedule(
        List<MachineInstruction> instructions,
        @Nullable MachineInstruction boundary,
        BitSet liveOut) {
      List<Node> nodes = new ArrayList<>(instructions.size());
      for (MachineInstruction instruction : instructions) {
        nodes.add(newNode(instruction, nodes.size()));
      }
      registers.link(nodes, boundary, liveOut);
      MemoryDependences.link(nodes);
      Graph graph = new Graph(nodes);
      if (context.isOn(CLUSTER)) {
        Clusters.ofAccesses(graph, Trait.LOAD, function.info().maxMemoryClusterDwords);
        if (function.target().isAtLeast(Generation.GFX11)) {
          Clusters.ofAccesses(graph, Trait.STORE, function.info().maxMemoryClusterDwords);
        }
      }
      SchedulingBarriers.apply(graph);
      if (context.isOn(CreateDualIssue.ENABLE)) {
        Clusters.ofPairs(graph, dualIssue);
      }
      ExportChain.form(graph);
      for (Node node : nodes) {
        delaySynchronization(node);
      }
      for (Node node : ListScheduler.order(graph, timeline)) {
        node.instruction.block().moveBefore(boundary, node.instruction);
        for (MachineInstruction trailer : node.trailers) {
          trailer.block().moveBefore(boundary, trailer);
        }
      }
    }

    private Node newNode(MachineInstruction instruction, int number) {
      // What a matrix instruction costs may depend on its operands.
      Cost cost = costs.get(instruction.opcode());
      if (cost == null || cost.matrixCycles() > 0) {
        cost = Cost.of(instruction, timing);
        costs.put(instruction.opcode(), cost);
      }
      Node node = new Node(instruction, number, cost);
      for (MachineInstruction at = instruction.nextOutsideBundle();
          at != null && at.isDebug();
          at = at.next()) {
        node.trailers = node.trailers.isEmpty() ? new ArrayList<>() : node.trailers;
        node.trailers.add(at);
      }
      return node;
    }

    private void delaySynchronization(Node node) {
      boolean isFence =
          node.instruction.is(Op.ATOMIC_FENCE)
              && LegalizeMemory.reachesOtherWaves(node.instruction);
      if (!isFence && !node.instruction.is(Op.S_BARRIER_WAIT)) {
        return;
      }
      for (Node.Edge edge : node.predecessors) {
        MachineInstruction earlier = edge.from.instruction;
        if (!isFence && earlier.opcode().operation().startsWith("S_BARRIER_SIGNAL")) {
          edge.latency += (int) context.number(SIGNAL_LATENCY);
        } else if (isFence
            && edge.reason == Node.Reason.BARRIER
            && MemoryAccess.mayLoad(earlier)
            && !MemoryAccess.mayStore(earlier)) {
          edge.latency += FENCE_LATENCY;
        }
      }
    }
  }
}
