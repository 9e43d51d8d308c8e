package dev.wavesmith.machine;

import dev.wavesmith.ir.Attributes;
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

  /** The occupancy under the better of the smallest and the largest workgroup size. */
  public static int allowedByWorkgroups(MachineFunction function) {
    Target target = function.target();
    WorkgroupSizes sizes = workgroupSizes(function);
    int fewest = wavesOf(sizes.min(), target);
    int most = wavesOf(sizes.max(), target);
    int smallGroups = residentWorkgroups(function, fewest);
    int waves = most * residentWorkgroups(function, most);
    if (waves < fewest * smallGroups) {
      // The same number of workgroups may grow into the slots that are left.
      waves = smallGroups * Math.min(most, waveSlots(target) / smallGroups);
    }
    return Math.max(1, divideUp(waves, target.simdsPerWorkgroup()));
  }

  /** The VGPRs that a function may use and still run as many waves as it must. */
  public static int vgprBudget(MachineFunction function) {
    Target target = function.target();
    Attributes attributes = function.ir().attributes();
    int needed =
        divideUp(wavesOf(workgroupSizes(function).max(), target), target.simdsPerWorkgroup());
    long asked = attributes.integer("amdgpu-waves-per-eu", 0);
    int waves = asked > needed && asked <= target.gpu().maxWavesPerSimd() ? (int) asked : needed;
    int budget =
        Math.min(
            target.gpu().addressableVgprs(),
            target.vgprFile() / waves / target.vgprGranule() * target.vgprGranule());
    long requested = attributes.integer("amdgpu-num-vgpr", 0);
    return requested > 0 && requested < budget ? (int) requested : budget;
  }

  private static int residentWorkgroups(MachineFunction function, int wavesEach) {
    Target target = function.target();
    boolean spansTwoUnits = target.isAtLeast(Generation.GFX10) && !target.has(Feature.CUMODE);
    int barriers = BARRIERS_PER_COMPUTE_UNIT * (spansTwoUnits ? 2 : 1);
    // A workgroup of one wave needs no barrier.
    int groups =
        wavesEach == 1 ? waveSlots(target) : Math.min(waveSlots(target) / wavesEach, barriers);
    return (int) Math.min(groups, target.sharedLdsBytes() / Math.max(1, function.info().ldsSize));
  }

  private static int waveSlots(Target target) {
    return target.gpu().maxWavesPerSimd() * target.simdsPerWorkgroup();
  }

  private static int divideUp(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
  }

  private static int wavesOf(int workItems, Target target) {
    return divideUp(workItems, target.waveSize());
  }
}
