package dev.wavesmith.object.descriptor;

import static dev.wavesmith.object.descriptor.Availability.ALL;
import static dev.wavesmith.object.descriptor.Availability.ARCHITECTED_SCRATCH;
import static dev.wavesmith.object.descriptor.Availability.FLAT_SCRATCH_REGISTER;
import static dev.wavesmith.object.descriptor.Availability.GFX10_GFX11;
import static dev.wavesmith.object.descriptor.Availability.GFX10_UP;
import static dev.wavesmith.object.descriptor.Availability.GFX11_UP;
import static dev.wavesmith.object.descriptor.Availability.GFX1250;
import static dev.wavesmith.object.descriptor.Availability.GFX12_UP;
import static dev.wavesmith.object.descriptor.Availability.GFX90A;
import static dev.wavesmith.object.descriptor.Availability.GFX9_UP;
import static dev.wavesmith.object.descriptor.Availability.IEEE_MODE_SWITCHES;
import static dev.wavesmith.object.descriptor.Availability.SCRATCH_SET_UP_BY_CODE;
import static dev.wavesmith.object.descriptor.Availability.WORKGROUP_PROCESSORS;
import static dev.wavesmith.object.descriptor.Availability.XNACK_MASK;
import static dev.wavesmith.object.descriptor.Word.GROUP_SEGMENT_SIZE;
import static dev.wavesmith.object.descriptor.Word.PRIVATE_SEGMENT_SIZE;
import static dev.wavesmith.object.descriptor.Word.PROPERTIES;
import static dev.wavesmith.object.descriptor.Word.RSRC1;
import static dev.wavesmith.object.descriptor.Word.RSRC2;
import static dev.wavesmith.object.descriptor.Word.RSRC3;

import dev.wavesmith.isa.Target;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of a kernel descriptor's fields, each named as its {@code .amdhsa_} directive, in the
 * order in which they print. A row gives the word, the lowest bit, the width, the GPUs, and the
 * user SGPRs that each unit of the value takes. The reserve rows have no bits of their own: they
 * only add to the SGPR count.
 */
public enum Field {
  GROUP_SEGMENT_FIXED_SIZE(GROUP_SEGMENT_SIZE, 0, 32, ALL),
  PRIVATE_SEGMENT_FIXED_SIZE(PRIVATE_SEGMENT_SIZE, 0, 32, ALL),
  KERNARG_SIZE(Word.KERNARG_SIZE, 0, 32, ALL),
  USER_SGPR_COUNT(RSRC2, 1, 5, ALL),
  USER_SGPR_PRIVATE_SEGMENT_BUFFER(PROPERTIES, 0, 1, SCRATCH_SET_UP_BY_CODE, 4),
  USER_SGPR_DISPATCH_PTR(PROPERTIES, 1, 1, ALL, 2),
  USER_SGPR_QUEUE_PTR(PROPERTIES, 2, 1, ALL, 2),
  USER_SGPR_KERNARG_SEGMENT_PTR(PROPERTIES, 3, 1, ALL, 2),
  USER_SGPR_DISPATCH_ID(PROPERTIES, 4, 1, ALL, 2),
  USER_SGPR_FLAT_SCRATCH_INIT(PROPERTIES, 5, 1, SCRATCH_SET_UP_BY_CODE, 2),
  USER_SGPR_KERNARG_PRELOAD_LENGTH(Word.KERNARG_PRELOAD, 0, 7, Availability.KERNARG_PRELOAD, 1),
  USER_SGPR_KERNARG_PRELOAD_OFFSET(Word.KERNARG_PRELOAD, 7, 9, Availability.KERNARG_PRELOAD),
  USER_SGPR_PRIVATE_SEGMENT_SIZE(PROPERTIES, 6, 1, ALL, 1),
  WAVEFRONT_SIZE32(PROPERTIES, 10, 1, GFX10_UP),
  USES_DYNAMIC_STACK(PROPERTIES, 11, 1, ALL),
  ENABLE_PRIVATE_SEGMENT(RSRC2, 0, 1, ARCHITECTED_SCRATCH),
  SYSTEM_SGPR_PRIVATE_SEGMENT_WAVEFRONT_OFFSET(RSRC2, 0, 1, SCRATCH_SET_UP_BY_CODE),
  SYSTEM_SGPR_WORKGROUP_ID_X(RSRC2, 7, 1, ALL),
  SYSTEM_SGPR_WORKGROUP_ID_Y(RSRC2, 8, 1, ALL),
  SYSTEM_SGPR_WORKGROUP_ID_Z(RSRC2, 9, 1, ALL),
  SYSTEM_SGPR_WORKGROUP_INFO(RSRC2, 10, 1, ALL),
  SYSTEM_VGPR_WORKITEM_ID(RSRC2, 11, 2, ALL),
  NEXT_FREE_VGPR(RSRC1, 0, 6, ALL),
  NEXT_FREE_SGPR(RSRC1, 6, 4, ALL),
  ACCUM_OFFSET(RSRC3, 0, 6, GFX90A),
  NAMED_BARRIER_COUNT(RSRC3, 14, 3, GFX1250),
  RESERVE_VCC(RSRC1, 0, 0, ALL),
  RESERVE_FLAT_SCRATCH(RSRC1, 0, 0, FLAT_SCRATCH_REGISTER),
  RESERVE_XNACK_MASK(RSRC1, 0, 0, XNACK_MASK),
  FLOAT_ROUND_MODE_32(RSRC1, 12, 2, ALL),
  FLOAT_ROUND_MODE_16_64(RSRC1, 14, 2, ALL),
  FLOAT_DENORM_MODE_32(RSRC1, 16, 2, ALL),
  FLOAT_DENORM_MODE_16_64(RSRC1, 18, 2, ALL),
  DX10_CLAMP(RSRC1, 21, 1, IEEE_MODE_SWITCHES),
  IEEE_MODE(RSRC1, 23, 1, IEEE_MODE_SWITCHES),
  FP16_OVERFLOW(RSRC1, 26, 1, GFX9_UP),
  TG_SPLIT(RSRC3, 16, 1, GFX90A),
  WORKGROUP_PROCESSOR_MODE(RSRC1, 29, 1, WORKGROUP_PROCESSORS),
  MEMORY_ORDERED(RSRC1, 30, 1, GFX10_UP),
  FORWARD_PROGRESS(RSRC1, 31, 1, GFX10_UP),
  SHARED_VGPR_COUNT(RSRC3, 0, 4, GFX10_GFX11),
  INST_PREF_SIZE(RSRC3, 4, 6, GFX11_UP),
  ROUND_ROBIN_SCHEDULING(RSRC1, 21, 1, GFX12_UP),
  EXCEPTION_FP_IEEE_INVALID_OP(RSRC2, 24, 1, ALL),
  EXCEPTION_FP_DENORM_SRC(RSRC2, 25, 1, ALL),
  EXCEPTION_FP_IEEE_DIV_ZERO(RSRC2, 26, 1, ALL),
  EXCEPTION_FP_IEEE_OVERFLOW(RSRC2, 27, 1, ALL),
  EXCEPTION_FP_IEEE_UNDERFLOW(RSRC2, 28, 1, ALL),
  EXCEPTION_FP_IEEE_INEXACT(RSRC2, 29, 1, ALL),
  EXCEPTION_INT_DIV_ZERO(RSRC2, 30, 1, ALL);

  private static final Map<String, Field> BY_DIRECTIVE = new HashMap<>();

  static {
    for (Field field : values()) {
      BY_DIRECTIVE.put(field.directive, field);
    }
  }

  private final String directive = ".amdhsa_" + name().toLowerCase(Locale.ROOT);
  private final Word word;
  private final int shift;
  private final int width;
  private final Availability availability;
  private final int userSgprs;

  Field(Word word, int shift, int width, Availability availability) {
    this(word, shift, width, availability, 0);
  }

  Field(Word word, int shift, int width, Availability availability, int userSgprs) {
    this.word = word;
    this.shift = shift;
    this.width = width;
    this.availability = availability;
    this.userSgprs = userSgprs;
  }

  public static @Nullable Field withDirective(String directive) {
    return BY_DIRECTIVE.get(directive);
  }

  public String directive() {
    return directive;
  }

  public Word word() {
    return word;
  }

  public int shift() {
    return shift;
  }

  /** The largest value that the field's bits hold. */
  public long limit(Target target) {
    if (this == INST_PREF_SIZE) {
      return target.gpu().prefetchLines();
    }
    int extra = this == USER_SGPR_COUNT && GFX1250.includes(target) ? 1 : 0;
    return (1L << (width + extra)) - 1;
  }

  public boolean existsOn(Target target) {
    return availability.includes(target);
  }

  /** Why the target has no such field, in LLVM's words; null if it has. */
  public @Nullable String refusal(Target target) {
    return availability.refusal(target);
  }

  public int userSgprs() {
    return userSgprs;
  }

  /** Whether the directive's value is stored as it is, and not as a count of blocks. */
  public boolean isStoredAsGiven() {
    return width > 0 && this != NEXT_FREE_VGPR && this != NEXT_FREE_SGPR && this != ACCUM_OFFSET;
  }

  /** Whether other fields are checked against this one, so that it cannot wait for a symbol. */
  public boolean needsConstant() {
    return directive.startsWith(".amdhsa_user_sgpr_")
        || this == WAVEFRONT_SIZE32
        || this == SHARED_VGPR_COUNT;
  }
}
