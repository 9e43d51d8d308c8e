package dev.wavesmith.object.descriptor;

import static dev.wavesmith.object.descriptor.Word.RSRC1;
import static dev.wavesmith.object.descriptor.Word.RSRC2;
import static dev.wavesmith.object.descriptor.Word.RSRC3;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Function;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.TextBuffer;
import java.util.Map;

/** Prints a descriptor as llvm-objdump does: word by word, and refusing any reserved bit. */
public final class DescriptorListing {
  private static final String ON_GFX10 = ", must be zero on gfx10";

  private final KernelDescriptor descriptor;
  private final Target target;
  private final TextBuffer out = new TextBuffer();

  /** Whether the listing must assemble to the same bytes, which LLVM 22's often does not. */
  private final boolean isExact;

  private DescriptorListing(KernelDescriptor descriptor, Dialect dialect) {
    isExact = dialect.has(Dialect.Switch.SOUND_DESCRIPTORS);
    this.descriptor = descriptor;
    this.target = descriptor.target();
  }

  /**
   * The {@code .amdhsa_kernel} block of a descriptor.
   *
   * @throws InputError if a reserved bit is set
   */
  public static TextBuffer of(
      String kernel, KernelDescriptor descriptor, int codeObjectVersion, Dialect dialect) {
    DescriptorListing listing = new DescriptorListing(descriptor, dialect);
    listing.out.append(".amdhsa_kernel ").append(kernel).append('\n');
    listing.fields(Field.GROUP_SEGMENT_FIXED_SIZE, Field.KERNARG_SIZE);
    listing.reservedBytes(12, KernelDescriptor.ENTRY_OFFSET);
    listing.reservedBytes(KernelDescriptor.ENTRY_OFFSET + 8, RSRC3.offset());
    listing.rsrc3();
    listing.rsrc1();
    listing.rsrc2();
    listing.properties(codeObjectVersion);
    listing.reservedBytes(60, KernelDescriptor.SIZE);
    return listing.out.append(".end_amdhsa_kernel\n");
  }

  private void rsrc3() {
    if (Availability.GFX90A.includes(target)) {
      reserved(RSRC3, "", 15, 6, ", must be zero on gfx90a");
      reserved(RSRC3, "", 31, 17, ", must be zero on gfx90a");
      field(Field.ACCUM_OFFSET);
      field(Field.TG_SPLIT);
    } else if (target.isAtLeast(Generation.GFX10)) {
      rsrc3LowBits();
      rsrc3HighBits();
    } else if (descriptor.integerAt(RSRC3.offset(), RSRC3.size()) != 0) {
      throw new InputError("kernel descriptor COMPUTE_PGM_RSRC3 must be all zero before gfx9");
    }
  }

  private void rsrc3LowBits() {
    boolean gfx12 = target.isAtLeast(Generation.GFX12);
    if (gfx12) {
      reserved(RSRC3, "", 3, 0, ", must be zero on gfx12+");
    } else if (descriptor.isWave32()) {
      comment("SHARED_VGPR_COUNT", RSRC3, 3, 0);
    } else {
      field(Field.SHARED_VGPR_COUNT);
    }
    field(Field.INST_PREF_SIZE);
    if (!target.isAtLeast(Generation.GFX11)) {
      reserved(RSRC3, "", 11, 4, ON_GFX10);
    } else if (!gfx12) {
      comment("TRAP_ON_START", RSRC3, 10, 10);
      comment("TRAP_ON_END", RSRC3, 11, 11);
    }
    reserved(RSRC3, "", 12, 12, ON_GFX10 + "+");
    if (gfx12) {
      comment("GLG_EN", RSRC3, 13, 13);
    } else {
      reserved(RSRC3, "", 13, 13, ON_GFX10 + " or gfx11");
    }
  }

  private void rsrc3HighBits() {
    if (Field.NAMED_BARRIER_COUNT.existsOn(target)) {
      field(Field.NAMED_BARRIER_COUNT);
      comment("ENABLE_DYNAMIC_VGPR", RSRC3, 17, 17);
      comment("TCP_SPLIT", RSRC3, 20, 18);
      comment("ENABLE_DIDT_THROTTLE", RSRC3, 21, 21);
    } else {
      reserved(RSRC3, "", 21, 14, ON_GFX10 + "+");
    }
    reserved(RSRC3, "", 30, 22, ON_GFX10 + "+");
    if (target.isAtLeast(Generation.GFX11)) {
      comment("IMAGE_OP", RSRC3, 31, 31);
    } else {
      reserved(RSRC3, "", 31, 31, ON_GFX10);
    }
  }

  private void rsrc1() {
    if (target.has(Feature.FIXED_SGPR_ALLOCATION)) {
      reserved(RSRC1, "_GRANULATED_WAVEFRONT_SGPR_COUNT", 9, 6, ON_GFX10 + "+");
    }
    reserved(RSRC1, "_PRIORITY", 11, 10, "");
    reserved(RSRC1, "_PRIV", 20, 20, "");
    reserved(RSRC1, "_DEBUG_MODE", 22, 22, "");
    reserved(RSRC1, "_BULKY", 24, 24, "");
    reserved(RSRC1, "_CDBG_USER", 25, 25, "");
    if (!Field.FP16_OVERFLOW.existsOn(target)) {
      reserved(RSRC1, "", 26, 26, ", must be zero pre-gfx9");
    }
    field(Field.NEXT_FREE_VGPR);
    sgprs();
    fields(Field.FLOAT_ROUND_MODE_32, Field.FP16_OVERFLOW);
    if (Availability.GFX1250.includes(target)) {
      comment("FLAT_SCRATCH_IS_NV", RSRC1, 27, 27);
    } else {
      reserved(RSRC1, "", 27, 27, "");
    }
    reserved(RSRC1, "", 28, 28, "");
    if (!target.isAtLeast(Generation.GFX10)) {
      reserved(RSRC1, "", 31, 29, "");
    }
    fields(Field.WORKGROUP_PROCESSOR_MODE, Field.FORWARD_PROGRESS);
    field(Field.ROUND_ROBIN_SCHEDULING);
  }

  /** The assembler adds the reserved SGPRs to the count, so an exact listing takes them off. */
  private void sgprs() {
    boolean hasXnack = !isExact || target.xnack() != Target.Setting.UNSUPPORTED;
    long xnack =
        (isExact ? ElfIdentity.mayBeOn(target.xnack()) : target.has(Feature.XNACK)) ? 1 : 0;
    long numbered = descriptor.value(Field.NEXT_FREE_SGPR);
    Map<Field, Long> split = Map.of();
    if (isExact) {
      long flatScratch = Field.RESERVE_FLAT_SCRATCH.existsOn(target) ? 0 : 1;
      numbered -= Function.EXTRA_SGPRS.apply(target, 0, flatScratch, xnack);
      split =
          numbered > target.gpu().addressableSgprs() ? DescriptorRecovery.sgprs(descriptor) : split;
    }
    line(Field.RESERVE_VCC, split.isEmpty() ? 0 : 1);
    if (Field.RESERVE_FLAT_SCRATCH.existsOn(target)) {
      line(Field.RESERVE_FLAT_SCRATCH, split.getOrDefault(Field.RESERVE_FLAT_SCRATCH, 0L));
    }
    if (hasXnack && Field.RESERVE_XNACK_MASK.existsOn(target)) {
      line(Field.RESERVE_XNACK_MASK, xnack);
    }
    line(Field.NEXT_FREE_SGPR, split.getOrDefault(Field.NEXT_FREE_SGPR, numbered));
  }

  private void rsrc2() {
    reserved(RSRC2, "_ENABLE_EXCEPTION_ADDRESS_WATCH", 13, 13, "");
    reserved(RSRC2, "_ENABLE_EXCEPTION_MEMORY", 14, 14, "");
    reserved(RSRC2, "_GRANULATED_LDS_SIZE", 23, 15, "");
    reserved(RSRC2, "", 31, 31, "");
    if (isExact && descriptor.value(Field.USER_SGPR_COUNT) != descriptor.impliedUserSgprs()) {
      field(Field.USER_SGPR_COUNT);
    }
    fields(Field.ENABLE_PRIVATE_SEGMENT, Field.SYSTEM_VGPR_WORKITEM_ID);
    fields(Field.EXCEPTION_FP_IEEE_INVALID_OP, Field.EXCEPTION_INT_DIV_ZERO);
  }

  private void properties(int codeObjectVersion) {
    reserved(Word.PROPERTIES, "", 9, 7, "");
    if (target.generation() == Generation.GFX9) {
      reserved(Word.PROPERTIES, "", 10, 10, ", must be zero on gfx9");
    }
    reserved(Word.PROPERTIES, "", 15, 12, "");
    fields(Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER, Field.USER_SGPR_FLAT_SCRATCH_INIT);
    fields(Field.USER_SGPR_PRIVATE_SEGMENT_SIZE, Field.WAVEFRONT_SIZE32);
    if (codeObjectVersion >= 5 || (isExact && descriptor.bits(Field.USES_DYNAMIC_STACK) != 0)) {
      field(Field.USES_DYNAMIC_STACK);
    }
    for (Field field : Field.values()) {
      if (field.word() == Word.KERNARG_PRELOAD && descriptor.bits(field) != 0) {
        line(field, descriptor.bits(field));
      }
    }
  }

  /** Prints a run of the table's rows. */
  private void fields(Field first, Field last) {
    for (Field field : Field.values()) {
      if (field.compareTo(first) >= 0 && field.compareTo(last) <= 0) {
        field(field);
      }
    }
  }

  private void field(Field field) {
    if (field.existsOn(target)) {
      line(field, descriptor.value(field));
    }
  }

  private void line(Field field, long value) {
    out.append('\t').append(field.directive()).append(' ').decimal(value).append('\n');
  }

  private void comment(String name, Word word, int high, int low) {
    out.append("\t; ").append(name).append(' ').decimal(bits(word, high, low)).append('\n');
  }

  private long bits(Word word, int high, int low) {
    return (descriptor.integerAt(word.offset(), word.size()) & ((2L << high) - 1)) >>> low;
  }

  private void reserved(Word word, String name, int high, int low, String reason) {
    if (bits(word, high, low) != 0) {
      // Outside the three hardware registers, bits count from the start of the descriptor.
      boolean register = word != Word.PROPERTIES;
      int base = register ? 0 : Byte.SIZE * word.offset();
      throw error(
          register ? "COMPUTE_PGM_" + word + name + " " : "", base + high, base + low, reason);
    }
  }

  private void reservedBytes(int start, int end) {
    for (int offset = start; offset < end; offset++) {
      if (descriptor.integerAt(offset, 1) != 0) {
        throw error("", Byte.SIZE * end - 1, Byte.SIZE * start, "");
      }
    }
  }

  private static InputError error(String name, int high, int low, String reason) {
    String range = high == low ? "bit (" + low + ")" : "bits in range (" + high + ":" + low + ")";
    return new InputError("kernel descriptor " + name + "reserved " + range + " set" + reason);
  }
}
