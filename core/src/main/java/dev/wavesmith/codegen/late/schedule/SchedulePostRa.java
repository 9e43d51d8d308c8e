package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.rules.hazard.Timeline;
import dev.wavesmith.rules.hazard.Timing;
import dev.wavesmith.source.Jobs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reorders allocated code to hide latencies. A block falls into regions at the instructions that
 * nothing may cross; each region gets a dependence graph, clusters, and a list schedule.
 */
public final class SchedulePostRa implements FunctionPass {
  public static final PassFlag<Boolean> ENABLE =
      PassFlag.ofSwitch("enable-post-misched", true, "schedule after register allocation");
  public static final PassFlag<Boolean> CLUSTER =
      PassFlag.ofSwitch("misched-cluster", true, "keep accesses to one base together");
  static final PassFlag<Direction> DIRECTION =
      PassFlag.ofChoice(
          "misched-postra-direction",
          List.of(Direction.TOP_DOWN, Direction.BOTTOM_UP),
          "the end of a region at which scheduling starts");

  /** Other passes can do without the timing model, but this one cannot. */
  public static final PassFlag<Boolean> TIMING_MODEL =
      PassFlag.ofSwitch("schedmodel", true, "Schedule by the GPU's timing model");

  public static final PassFlag<Long> SIGNAL_LATENCY =
      PassFlag.ofNumber(
          "amdgpu-barrier-signal-wait-latency",
          16,
          "the cycles to fill between a barrier's signal and wait");

  public static final PassInfo INFO =
      PassInfo.of("postmisched", SchedulePostRa::new)
          .enabledBy(ENABLE)
          .withFlags(CLUSTER, DIRECTION, SIGNAL_LATENCY, TIMING_MODEL);

  /** A longer region is scheduled in windows, which keeps the time linear. */
  private static final int LONGEST_REGION = 4096;

  private static final int WINDOW = 512;

  /** The regions of a large function are planned in parallel, in batches of about this size. */
  private static final int BATCH = 4096;

  enum Direction {
    TOP_DOWN,
    BOTTOM_UP
  }

  @Override
  public void run(MachineFunction function, PassContext context) {
    Timing timing = Timing.of(function.target());
    if (timing == null || !context.optimizes(function)) {
      return;
    }
    List<Region> regions = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      divide(block, regions);
    }
    Timeline timeline = Hazards.timeline(function);
    int batches = Math.min(regions.size(), 1 + function.instructionIdLimit() / BATCH);
    new Jobs(batches) {
      @Override
      protected void process(int batch) {
        RegionScheduler scheduler =
            new RegionScheduler(function, context, timing, batch == 0 ? timeline : timeline.fork());
        for (int i = batch; i < regions.size(); i += batches) {
          scheduler.plan(regions.get(i));
        }
      }
    }.runAll(batches > 1);
    for (Region region : regions) {
      region.rearrange();
    }
    KillFlags kills = new KillFlags(function);
    for (MachineBlock block : function.blocks()) {
      kills.recompute(block);
    }
  }

  private static void divide(MachineBlock block, List<Region> regions) {
    RegisterSet liveOut = RegisterSet.declaredAfter(block);
    List<MachineInstruction> run = new ArrayList<>();
    for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
      if (isBoundary(at)) {
        addWindows(run, at, liveOut, regions);
        run.clear();
      } else if (!at.isDebug()) {
        run.add(at);
      }
    }
    addWindows(run, null, liveOut, regions);
  }

  private static void addWindows(
      List<MachineInstruction> run,
      @Nullable MachineInstruction boundary,
      RegisterSet liveOut,
      List<Region> regions) {
    int step = run.size() > LONGEST_REGION ? WINDOW : LONGEST_REGION;
    for (int start = 0; start + 1 < run.size(); start += step) {
      int end = Math.min(start + step, run.size());
      regions.add(
          new Region(run.subList(start, end), end < run.size() ? run.get(end) : boundary, liveOut));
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

      default ->
          instruction.hasInBundle(Trait.TERMINATOR)
              || instruction.hasInBundle(Trait.CALL)
              || instruction.writes(PhysicalRegister.EXEC);
    };
  }
}
