package dev.wavesmith.info;

import dev.wavesmith.check.launch.Demands;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.Occupancy.WorkgroupSizes;
import dev.wavesmith.machine.Residency;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.metadata.Node;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a kernel's descriptor asks of the GPU, and how many waves then fit on a SIMD. */
public final class Resources {
  /** What the hardware allocates. The SGPRs include VCC and the other reserved ones. */
  public final Registers declared;

  public final long ldsBytes;
  public final long scratchBytes;
  public final long argumentBytes;
  final long namedBarriers;
  public final boolean hasDynamicStack;
  public final WorkgroupSizes workgroup;

  /** The waves that each resource would allow by itself. */
  final Map<String, Integer> wavesBy = new LinkedHashMap<>();

  public final int waveSlots;
  private final Residency residency;

  public Resources(Target target, KernelDescriptor descriptor, Node metadata) {
    ldsBytes = descriptor.value(Field.GROUP_SEGMENT_FIXED_SIZE);
    scratchBytes = descriptor.value(Field.PRIVATE_SEGMENT_FIXED_SIZE);
    // Hand-written descriptors often leave the size out.
    long ownSize = descriptor.value(Field.KERNARG_SIZE);
    argumentBytes = ownSize != 0 ? ownSize : metadata.number(".kernarg_segment_size", 0);
    hasDynamicStack = descriptor.value(Field.USES_DYNAMIC_STACK) != 0;
    workgroup = Demands.workgroupSizes(metadata);
    waveSlots = target.gpu().maxWavesPerSimd();
    int vector = (int) descriptor.value(Field.NEXT_FREE_VGPR);
    int scalar =
        target.has(Feature.FIXED_SGPR_ALLOCATION)
            ? target.gpu().addressableSgprs()
            : (int) descriptor.value(Field.NEXT_FREE_SGPR);
    if (Field.ACCUM_OFFSET.existsOn(target)) {
      int vgprs = Math.min(vector, (int) descriptor.value(Field.ACCUM_OFFSET));
      declared = new Registers(vgprs, vector - vgprs, scalar);
    } else {
      declared = new Registers(vector, target.has(Feature.MAI_INSTS) ? vector : 0, scalar);
    }
    residency = Demands.residency(target, descriptor);
    namedBarriers = residency.namedBarriers();
    Target placed = residency.target();
    int byWorkgroups = new Residency(placed, 0, 0, 0, 0).waves(workgroup);
    add("vgprs", new Residency(placed, residency.vgprs(), 0, 0, 0), byWorkgroups);
    add("sgprs", new Residency(placed, 0, residency.sgprs(), 0, 0), byWorkgroups);
    add("lds", new Residency(placed, 0, 0, ldsBytes, 0), byWorkgroups);
    if (namedBarriers > 0) {
      add("barriers", new Residency(placed, 0, 0, 0, namedBarriers), byWorkgroups);
    }
    wavesBy.put("workgroup", byWorkgroups);
  }

  /** A resource is not blamed for slots that the size of the workgroups leaves empty anyway. */
  private void add(String name, Residency alone, int byWorkgroups) {
    int waves = alone.waves(workgroup);
    wavesBy.put(name, waves < byWorkgroups ? waves : alone.wavesByRegisters());
  }

  public int occupancy() {
    return residency.waves(workgroup);
  }

  /** The resources that allow the fewest waves, if the occupancy is below the number of slots. */
  public List<String> limiters() {
    int fewest = Collections.min(wavesBy.values());
    return wavesBy.entrySet().stream()
        .filter(limit -> limit.getValue() == fewest && fewest < waveSlots)
        .map(Map.Entry::getKey)
        .toList();
  }
}
