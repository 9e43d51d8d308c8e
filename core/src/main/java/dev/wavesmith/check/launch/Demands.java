package dev.wavesmith.check.launch;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.machine.Occupancy.WorkgroupSizes;
import dev.wavesmith.machine.Residency;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Sizes;
import java.util.List;

/** What a kernel's descriptor and metadata ask of the GPU at a launch. */
public final class Demands {
  /** {@code .amdhsa_shared_vgpr_count} counts blocks of this many. */
  private static final int SHARED_VGPR_BLOCK = 8;

  /** {@code .amdhsa_named_barrier_count} counts blocks of this many. */
  private static final int NAMED_BARRIER_BLOCK = 4;

  private Demands() {}

  /** The allocation under the ROCm runtime, which always installs a trap handler. */
  public static Residency residency(Target target, KernelDescriptor descriptor) {
    Target placed = target.with(Feature.TRAP_HANDLER, true);
    if (Field.WORKGROUP_PROCESSOR_MODE.existsOn(target)) {
      placed = placed.with(Feature.CUMODE, descriptor.bits(Field.WORKGROUP_PROCESSOR_MODE) == 0);
    }
    // The halves of a wave share such registers, which take half the room in blocks of their own.
    long shared = Sizes.roundUp((int) sharedVgprs(descriptor) / 2, target.vgprGranule());
    return new Residency(
        placed,
        descriptor.value(Field.NEXT_FREE_VGPR) + shared,
        descriptor.value(Field.NEXT_FREE_SGPR),
        descriptor.value(Field.GROUP_SEGMENT_FIXED_SIZE),
        descriptor.valueOrZero(Field.NAMED_BARRIER_COUNT) * NAMED_BARRIER_BLOCK);
  }

  /** The VGPRs that follow a wave's own, and that its two halves share. */
  static long sharedVgprs(KernelDescriptor descriptor) {
    return descriptor.valueOrZero(Field.SHARED_VGPR_COUNT) * SHARED_VGPR_BLOCK;
  }

  /** The sizes that a kernel's metadata allows. Values that no GPU could run are passed over. */
  public static WorkgroupSizes workgroupSizes(Node entry) {
    int most = Occupancy.MAX_WORKGROUP_SIZE;
    long required = requiredItems(entry);
    if (required >= 1 && required <= most) {
      return new WorkgroupSizes((int) required, (int) required);
    }
    long largest = entry.number(".max_flat_workgroup_size", most);
    return new WorkgroupSizes(1, largest >= 1 && largest <= most ? (int) largest : most);
  }

  /** The work-items that {@code .reqd_workgroup_size} asks for; zero if it asks for none. */
  static long requiredItems(Node entry) {
    List<Node> sides = entry.list(".reqd_workgroup_size");
    double items = sides.isEmpty() ? 0 : 1;
    for (Node side : sides) {
      items *= side.isInteger() ? (double) Math.max(0, side.number()) : 0;
    }
    return (long) items;
  }
}
