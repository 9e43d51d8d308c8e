package dev.wavesmith.machine;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.Occupancy.WorkgroupSizes;
import dev.wavesmith.source.Sizes;

/**
 * What the hardware allocates for a kernel, and so how many of its waves fit on a SIMD. A workgroup
 * is placed whole or not at all. An amount of zero sets no limit.
 *
 * @param target with the kernel's wave size and modes, and the trap handler if the runtime has one
 * @param vgprs of a wave, with the AGPRs
 * @param sgprs of a wave, with VCC and the other reserved ones
 * @param ldsBytes of a workgroup
 * @param namedBarriers of a workgroup
 */
public record Residency(Target target, long vgprs, long sgprs, long ldsBytes, long namedBarriers) {
  static final int TRAP_HANDLER_SGPRS = 16;
  static final int BARRIERS_PER_COMPUTE_UNIT = 16;
  private static final int NAMED_BARRIERS = 64;

  /** Every compute unit has this much LDS, though a workgroup on gfx6 can address only half. */
  private static final int LEAST_LDS_BYTES = 65536;

  /** The waves on the fullest SIMD, under the best of these sizes. Zero if no workgroup fits. */
  public int waves(WorkgroupSizes sizes) {
    int best = 0;
    for (int each = wavesOf(sizes.min()); each <= wavesOf(sizes.max()); each++) {
      best = Math.max(best, Sizes.divideUp(each * workgroups(each), target.simdsPerWorkgroup()));
    }
    return best;
  }

  /** The most work-items that a workgroup can have if the registers are to hold all its waves. */
  public int largestWorkgroup() {
    return wavesByRegisters() * target.simdsPerWorkgroup() * target.waveSize();
  }

  /** The waves whose registers one SIMD has room for. */
  public int wavesByRegisters() {
    Gpu gpu = target.gpu();
    long waves = fitting(gpu.maxWavesPerSimd(), target.vgprFile(), vgprs, target.vgprGranule());
    if (sgprs > 0 && !target.has(Feature.FIXED_SGPR_ALLOCATION)) {
      int reserve = target.has(Feature.TRAP_HANDLER) ? TRAP_HANDLER_SGPRS : 0;
      waves = fitting(waves, gpu.sgprFile(), sgprs + reserve, gpu.sgprGranule());
    }
    return (int) waves;
  }

  /** How many workgroups of this many waves the SIMDs that share an LDS hold at once. */
  private int workgroups(int wavesEach) {
    if (ldsBytes > target.gpu().ldsBytes()) {
      return 0;
    }
    int simds = target.simdsPerWorkgroup();
    long groups = (long) wavesByRegisters() * simds / wavesEach;
    int lds = Math.max(LEAST_LDS_BYTES, target.sharedLdsBytes());
    groups = fitting(groups, lds, ldsBytes, target.gpu().ldsGranule());
    if (wavesEach == 1) {
      // A wave that is alone gets no barrier.
      return (int) groups;
    }
    int computeUnits = target.has(Feature.WORKGROUP_PROCESSORS) ? simds / 2 : 1;
    groups = Math.min(groups, (long) BARRIERS_PER_COMPUTE_UNIT * computeUnits);
    return (int) fitting(groups, NAMED_BARRIERS, namedBarriers, 1);
  }

  private static long fitting(long most, long pool, long amount, int granule) {
    long blocks = (amount + granule - 1) / granule;
    return amount == 0 ? most : Math.min(most, pool / (blocks * granule));
  }

  /** A workgroup that may be split over compute units is placed wave by wave. */
  private int wavesOf(int workItems) {
    return target.has(Feature.TGSPLIT) ? 1 : Sizes.divideUp(workItems, target.waveSize());
  }
}
