package dev.wavesmith.machine;

import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;

/** How many waves of a function one SIMD can hold, as far as its workgroups and LDS decide. */
public final class Occupancy {
  private static final String SIZE_ATTRIBUTE = "amdgpu-flat-work-group-size";
  private static final int MAX_WORKGROUP_SIZE = 1024;
  private static final int BARRIERS_PER_COMPUTE_UNIT = 16;

  /** The least and the most work items that a workgroup of a function may have. */
  public record WorkgroupSizes(int min, int max) {}

  private Occupancy() {}

  /** What the function's attribute asks for, or if that is unusable, its convention's default. */
  public static WorkgroupSizes workgroupSizes(MachineFunction function) {
    CallingConvention convention = function.ir().callingConvention();
    boolean oneWave = convention.isEntry() && !convention.isCompute();
    long min = function.ir().attributes().integer(SIZE_ATTRIBUTE, 0, 0);
    long max = function.ir().attributes().integer(SIZE_ATTRIBUTE, 1, 0);
    if (min >= 1 && min <= max && max <= MAX_WORKGROUP_SIZE) {
      return new WorkgroupSizes((int) min, (int) max);
    }
    return new WorkgroupSizes(1, oneWave ? function.target().waveSize() : MAX_WORKGROUP_SIZE);
  }

  /** The occupancy under the most favourable workgroup size. */
  public static int allowedByWorkgroups(MachineFunction function) {
    Target target = function.target();
    int simds = target.simdsPerWorkgroup();
    int slots = target.gpu().maxWavesPerSimd() * simds;
    boolean spansTwoUnits = target.isAtLeast(Generation.GFX10) && !target.has(Feature.CUMODE);
    int barriers = BARRIERS_PER_COMPUTE_UNIT * (spansTwoUnits ? 2 : 1);
    long groupsInLds = target.sharedLdsBytes() / Math.max(1, function.info().ldsSize);
    WorkgroupSizes sizes = workgroupSizes(function);
    long best = 1;
    for (int waves = wavesOf(sizes.min(), target); waves <= wavesOf(sizes.max(), target); waves++) {
      // A workgroup of one wave needs no barrier.
      int groups = waves == 1 ? slots : Math.min(slots / waves, barriers);
      best = Math.max(best, waves * Math.min(groups, groupsInLds));
    }
    return (int) ((best + simds - 1) / simds);
  }

  private static int wavesOf(int workItems, Target target) {
    return (workItems + target.waveSize() - 1) / target.waveSize();
  }
}
