package dev.wavesmith.check.info;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.machine.Occupancy.WorkgroupSizes;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.descriptor.KernelDescriptor;
import dev.wavesmith.object.metadata.Node;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a kernel's descriptor asks of the GPU, and how many waves then fit on a SIMD. */
final class Resources {
  /** What the hardware allocates. The SGPRs include VCC and the other reserved ones. */
  final Registers declared;

  final long ldsBytes;
  final long scratchBytes;
  final long argumentBytes;
  final boolean hasDynamicStack;
  final WorkgroupSizes workgroup;

  /** The waves that each resource would allow by itself. */
  final Map<String, Integer> wavesBy = new LinkedHashMap<>();

  final int waveSlots;

  Resources(Target target, KernelDescriptor descriptor, Node metadata) {
    ldsBytes = descriptor.value(Field.GROUP_SEGMENT_FIXED_SIZE);
    scratchBytes = descriptor.value(Field.PRIVATE_SEGMENT_FIXED_SIZE);
    // Hand-written descriptors often leave the size out.
    long ownSize = descriptor.value(Field.KERNARG_SIZE);
    argumentBytes = ownSize != 0 ? ownSize : Metadata.number(metadata, ".kernarg_segment_size", 0);
    hasDynamicStack = descriptor.value(Field.USES_DYNAMIC_STACK) != 0;
    workgroup = workgroupSizes(metadata);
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
    Target placed =
        Field.WORKGROUP_PROCESSOR_MODE.existsOn(target)
            ? target.with(Feature.CUMODE, descriptor.value(Field.WORKGROUP_PROCESSOR_MODE) == 0)
            : target;
    int byWorkgroups = Occupancy.allowedByWorkgroups(placed, workgroup, 0);
    int byLds = Occupancy.allowedByWorkgroups(placed, workgroup, ldsBytes);
    long sgprs = exactSgprs(scalar, metadata);
    wavesBy.put("vgprs", (int) Occupancy.withRegisters(target, waveSlots, 0, vector));
    wavesBy.put("sgprs", (int) Occupancy.withRegisters(target, waveSlots, sgprs, 0));
    wavesBy.put("lds", byLds < byWorkgroups ? byLds : waveSlots);
    wavesBy.put("workgroup", byWorkgroups);
  }

  int occupancy() {
    return Collections.min(wavesBy.values());
  }

  /** The resources that hold the occupancy below the number of wave slots. */
  List<String> limiters() {
    int waves = occupancy();
    return wavesBy.entrySet().stream()
        .filter(limit -> limit.getValue() == waves && waves < waveSlots)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The descriptor rounds the count up, and the steps of occupancy lie between its values. */
  private static long exactSgprs(int rounded, Node metadata) {
    long exact = Metadata.number(metadata, ".sgpr_count", rounded);
    return exact <= rounded && exact > rounded - Target.SGPR_ENCODING_GRANULE ? exact : rounded;
  }

  private static WorkgroupSizes workgroupSizes(Node metadata) {
    int most = Occupancy.MAX_WORKGROUP_SIZE;
    List<Node> sides = Metadata.list(metadata, ".reqd_workgroup_size");
    long required = sides.isEmpty() ? 0 : 1;
    for (Node side : sides) {
      required *= side.isInteger() ? side.number() : 0;
    }
    if (required >= 1 && required <= most) {
      return new WorkgroupSizes((int) required, (int) required);
    }
    long largest = Metadata.number(metadata, ".max_flat_workgroup_size", most);
    return new WorkgroupSizes(1, largest >= 1 && largest <= most ? (int) largest : most);
  }
}
