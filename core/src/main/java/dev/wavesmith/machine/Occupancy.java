package dev.wavesmith.machine;

import dev.wavesmith.ir.Attributes;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Function;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Sizes;

/**
 * The occupancy that LLVM 22 plans a function for, which MIR records and which sets its budget of
 * registers. {@link Residency} has the waves that the hardware then runs.
 */
public final class Occupancy {
  private static final String SIZE_ATTRIBUTE = "amdgpu-flat-work-group-size";
  public static final int MAX_WORKGROUP_SIZE = 1024;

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
    return allowedByWorkgroups(function, function.info().ldsSize);
  }

  private static int allowedByWorkgroups(MachineFunction function, long ldsBytes) {
    Target target = function.target();
    WorkgroupSizes sizes = workgroupSizes(function);
    int fewest = wavesOf(sizes.min(), target);
    int most = wavesOf(sizes.max(), target);
    int smallGroups = residentWorkgroups(target, fewest, ldsBytes);
    int waves = most * residentWorkgroups(target, most, ldsBytes);
    if (waves < fewest * smallGroups) {
      // The same number of workgroups may grow into the slots that are left.
      waves = smallGroups * Math.min(most, waveSlots(target) / smallGroups);
    }
    return Math.max(1, Sizes.divideUp(waves, target.simdsPerWorkgroup()));
  }

  /** The VGPRs that a function may use and still run as many waves as it must. */
  public static int vgprBudget(MachineFunction function) {
    Target target = function.target();
    Attributes attributes = function.ir().attributes();
    int needed = wavesNeeded(function);
    long asked = attributes.integer("amdgpu-waves-per-eu", 0);
    int waves = asked > needed && asked <= target.gpu().maxWavesPerSimd() ? (int) asked : needed;
    int budget = Math.min(target.gpu().addressableVgprs(), vgprsOfEach(waves, target));
    // Where VGPRs and AGPRs share a file, the attribute asks for so many of each.
    int kinds = target.has(Feature.GFX90A_INSTS) ? 2 : 1;
    long requested = kinds * attributes.integer("amdgpu-num-vgpr", 0);
    return requested > 0 && requested < budget ? (int) requested : budget;
  }

  /** The occupancy of a function that takes this many registers. */
  public static long withRegisters(
      MachineFunction function, long sgprs, long vgprs, Dialect dialect) {
    Target target = function.target();
    if (dialect.has(Dialect.Switch.ALLOCATED_OCCUPANCY)) {
      return new Residency(target, vgprs, sgprs, function.info().ldsSize, 0)
          .waves(workgroupSizes(function));
    }
    long generation = Math.max(6, target.gpu().major()) - 1L; // As the assembler's function counts.
    return Function.OCCUPANCY.apply(
        target,
        target.gpu().maxWavesPerSimd(),
        target.vgprGranule(),
        target.vgprFile(),
        generation,
        allowedByWorkgroups(function),
        sgprs,
        vgprs);
  }

  /**
   * The fewest VGPRs to ask for, so that no more waves run than the function's attributes allow.
   */
  public static int vgprFloor(MachineFunction function) {
    Target target = function.target();
    int slots = target.gpu().maxWavesPerSimd();
    int addressable = target.gpu().addressableVgprs();
    int most = mostWaves(function);
    if (vgprsOfEach(most, target) == vgprsOfEach(slots, target)) {
      return 0;
    }
    int largest = Sizes.roundUp(addressable, target.vgprGranule());
    int waves = Math.max(most, target.vgprFile() / largest);
    int tooFew =
        Math.min(vgprsOfEach(waves, target) - target.vgprGranule(), vgprsOfEach(waves + 1, target));
    return Math.min(tooFew + 1, addressable);
  }

  /** Likewise for SGPRs, which from gfx10 on do not limit the waves. */
  public static int sgprFloor(MachineFunction function) {
    Target target = function.target();
    Gpu gpu = target.gpu();
    int most = mostWaves(function);
    if (target.has(Feature.FIXED_SGPR_ALLOCATION) || most >= gpu.maxWavesPerSimd()) {
      return 0;
    }
    int tooFew = gpu.sgprFile() / (most + 1);
    tooFew -= target.has(Feature.TRAP_HANDLER) ? Math.min(tooFew, Residency.TRAP_HANDLER_SGPRS) : 0;
    return Math.min(tooFew / gpu.sgprGranule() * gpu.sgprGranule() + 1, gpu.addressableSgprs());
  }

  /** A range of waves that cannot be met is ignored as a whole. */
  private static int mostWaves(MachineFunction function) {
    Target target = function.target();
    Attributes attributes = function.ir().attributes();
    int slots = target.gpu().maxWavesPerSimd();
    int fitting = allowedByWorkgroups(function, attributes.integer("amdgpu-lds-size", 0, 0));
    int needed = wavesNeeded(function);
    long least = attributes.integer("amdgpu-waves-per-eu", 0, 1);
    long most = attributes.integer("amdgpu-waves-per-eu", 1, slots);
    boolean canBeMet =
        least >= Math.min(needed, fitting) && least <= Math.min(most, fitting) && most <= slots;
    return canBeMet ? (int) Math.min(most, fitting) : fitting;
  }

  /** The waves that a SIMD must hold for the largest workgroup to run at all. */
  private static int wavesNeeded(MachineFunction function) {
    Target target = function.target();
    return Sizes.divideUp(
        wavesOf(workgroupSizes(function).max(), target), target.simdsPerWorkgroup());
  }

  private static int vgprsOfEach(int waves, Target target) {
    return target.vgprFile() / waves / target.vgprGranule() * target.vgprGranule();
  }

  private static int residentWorkgroups(Target target, int wavesEach, long ldsBytes) {
    int barriers = Residency.BARRIERS_PER_COMPUTE_UNIT * (target.workgroupSpansTwoUnits() ? 2 : 1);
    // A workgroup of one wave needs no barrier.
    int groups =
        wavesEach == 1 ? waveSlots(target) : Math.min(waveSlots(target) / wavesEach, barriers);
    int granule = target.gpu().ldsEncodingGranule();
    long allocated = (ldsBytes + granule - 1) / granule * granule;
    return (int) Math.min(groups, target.sharedLdsBytes() / Math.max(1, allocated));
  }

  private static int waveSlots(Target target) {
    return target.gpu().maxWavesPerSimd() * target.simdsPerWorkgroup();
  }

  private static int wavesOf(int workItems, Target target) {
    return Sizes.divideUp(workItems, target.waveSize());
  }

  /** The highest number that a work-item can have along an axis, from 0 for x to 2 for z. */
  public static long lastWorkItem(MachineFunction function, int axis) {
    Metadata sizes = function.ir().metadata("reqd_work_group_size");
    return (sizes != null && sizes.operands().size() == 3
            ? sizes.operands().get(axis).integer(1)
            : workgroupSizes(function).max())
        - 1;
  }
}
