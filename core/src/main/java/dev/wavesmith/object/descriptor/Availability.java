package dev.wavesmith.object.descriptor;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import org.jspecify.annotations.Nullable;

/** A set of GPUs on which some bits of a descriptor have a meaning. */
enum Availability {
  ALL(""),
  GFX9_UP("directive requires gfx9+"),
  GFX10_UP("directive requires gfx10+"),
  GFX11_UP("directive requires gfx11+"),
  GFX12_UP("directive requires gfx12+"),
  GFX1250("directive requires gfx1250+"),
  GFX90A("directive requires gfx90a+"),
  GFX10_GFX11("directive requires gfx10 or gfx11"),
  IEEE_MODE_SWITCHES("directive unsupported on gfx12+"),
  XNACK_MASK("directive requires gfx8+"),
  KERNARG_PRELOAD("directive requires gfx90a+"),
  WORKGROUP_PROCESSORS("directive unsupported on "),
  ARCHITECTED_SCRATCH("directive is not supported without architected flat scratch"),
  SCRATCH_SET_UP_BY_CODE("directive is not supported with architected flat scratch"),
  FLAT_SCRATCH_REGISTER("directive requires gfx7+");

  private final String refusal;

  Availability(String refusal) {
    this.refusal = refusal;
  }

  boolean includes(Target target) {
    return switch (this) {
      case ALL -> true;
      case GFX9_UP -> target.isAtLeast(Generation.GFX9);
      case GFX10_UP -> target.isAtLeast(Generation.GFX10);
      case GFX11_UP -> target.isAtLeast(Generation.GFX11);
      case GFX12_UP -> target.isAtLeast(Generation.GFX12);
      case GFX1250 -> target.has(Feature.GFX1250_INSTS);
      case GFX90A -> target.has(Feature.GFX90A_INSTS);
      case GFX10_GFX11 -> GFX10_UP.includes(target) && !GFX12_UP.includes(target);
      case IEEE_MODE_SWITCHES -> target.has(Feature.IEEE_MODE_SWITCHES);
      case XNACK_MASK -> target.isAtLeast(Generation.GFX8);
      case KERNARG_PRELOAD -> target.has(Feature.KERNARG_PRELOAD);
      case WORKGROUP_PROCESSORS ->
          target.has(Feature.WORKGROUP_PROCESSORS) && !GFX1250.includes(target);
      case ARCHITECTED_SCRATCH -> target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
      case SCRATCH_SET_UP_BY_CODE -> !ARCHITECTED_SCRATCH.includes(target);
      case FLAT_SCRATCH_REGISTER ->
          target.isAtLeast(Generation.GFX7) && SCRATCH_SET_UP_BY_CODE.includes(target);
    };
  }

  /** LLVM's words for why a target is not included, or null if it is. */
  @Nullable String refusal(Target target) {
    if (includes(target)) {
      return null;
    }
    if (this == FLAT_SCRATCH_REGISTER && ARCHITECTED_SCRATCH.includes(target)) {
      return SCRATCH_SET_UP_BY_CODE.refusal;
    }
    return this == WORKGROUP_PROCESSORS ? refusal + target.gpu().llvmName() : refusal;
  }
}
