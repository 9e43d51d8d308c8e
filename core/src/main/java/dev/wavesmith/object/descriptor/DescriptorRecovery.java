package dev.wavesmith.object.descriptor;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Function;
import dev.wavesmith.object.descriptor.DescriptorBuilder.RawBits;
import dev.wavesmith.object.elf.ElfIdentity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Finds directives that assemble to exactly a given descriptor. A value that the assembler would
 * refuse is left to raw bits, as are the bits that no directive covers.
 */
public final class DescriptorRecovery {
  private DescriptorRecovery() {}

  /** A finished builder whose bytes, apart from the entry offset, are the descriptor's. */
  public static DescriptorBuilder recover(KernelDescriptor descriptor, int version) {
    Target target = descriptor.target();
    Map<Field, Long> values = new LinkedHashMap<>();
    for (Field field : Field.values()) {
      if (field.limit(target) > 0 && DescriptorWriter.isPrinted(field, target, version)) {
        values.put(field, descriptor.value(field));
      }
    }
    values.putAll(sgprs(descriptor));
    DescriptorBuilder builder;
    try {
      builder = build(target, values);
    } catch (FieldError inconsistent) {
      builder = build(target, withoutConflicts(target, values));
    }
    KernelDescriptor rebuilt = builder.constantPart();
    for (int offset = 0; offset < KernelDescriptor.SIZE; offset += 4) {
      long wanted = descriptor.integerAt(offset, 4);
      long mask = wanted ^ rebuilt.integerAt(offset, 4);
      if (mask != 0 && offset / 8 != KernelDescriptor.ENTRY_OFFSET / 8) {
        builder.setRaw(new RawBits(offset, mask, wanted & mask));
      }
    }
    return builder;
  }

  private static DescriptorBuilder build(Target target, Map<Field, Long> values) {
    DescriptorBuilder builder = new DescriptorBuilder(target);
    for (Map.Entry<Field, Long> entry : values.entrySet()) {
      builder.set(entry.getKey(), entry.getValue());
    }
    return builder.finish().requireUserSgprsToExist();
  }

  /** Drops the fields that are checked against others. */
  private static Map<Field, Long> withoutConflicts(Target target, Map<Field, Long> values) {
    Map<Field, Long> safe = new LinkedHashMap<>(values);
    safe.remove(Field.USER_SGPR_COUNT);
    safe.remove(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH);
    safe.remove(Field.SHARED_VGPR_COUNT);
    if (Field.ACCUM_OFFSET.existsOn(target)) {
      safe.merge(Field.ACCUM_OFFSET, safe.getOrDefault(Field.NEXT_FREE_VGPR, 0L), Math::min);
    }
    return safe;
  }

  /**
   * Splits the SGPR allocation into numbered and reserved registers. The split is not recorded, so
   * this reserves VCC, and flat scratch where the kernel can use it or the count needs it.
   */
  static Map<Field, Long> sgprs(KernelDescriptor descriptor) {
    Target target = descriptor.target();
    long addressable = target.gpu().addressableSgprs();
    long allocated = descriptor.value(Field.NEXT_FREE_SGPR);
    boolean flatScratch =
        descriptor.bits(Field.USER_SGPR_FLAT_SCRATCH_INIT) != 0
            || allocated - Target.SGPR_ENCODING_GRANULE > addressable;
    Map<Field, Long> values = new HashMap<>();
    if (Field.RESERVE_FLAT_SCRATCH.existsOn(target)) {
      values.put(Field.RESERVE_FLAT_SCRATCH, flatScratch ? 1L : 0L);
    } else {
      flatScratch = true;
    }
    long xnack = ElfIdentity.mayBeOn(target.xnack()) ? 1 : 0;
    long reserved = Function.EXTRA_SGPRS.apply(target, 1, flatScratch ? 1 : 0, xnack);
    boolean reservedCount =
        target.has(Feature.SGPR_INIT_BUG) || target.has(Feature.SPECIAL_SGPRS_COUNT);
    long most = addressable - (reservedCount ? reserved : 0);
    boolean getsAll = target.has(Feature.FIXED_SGPR_ALLOCATION);
    values.put(Field.NEXT_FREE_SGPR, getsAll ? addressable : Math.min(most, allocated - reserved));
    return values;
  }
}
