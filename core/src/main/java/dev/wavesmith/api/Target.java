package dev.wavesmith.api;

import org.jspecify.annotations.Nullable;

/** A GPU with its modes, such as {@code gfx90a:xnack-}. */
public final class Target {
  final dev.wavesmith.isa.Target internal;

  Target(dev.wavesmith.isa.Target internal) {
    this.internal = internal;
  }

  /**
   * Reads a GPU's name ({@code fiji}, {@code gfx1100}) or a target id, with or without its triple.
   *
   * @throws IllegalArgumentException if the text names no target
   */
  public static Target parse(String id) {
    return parse(id, "");
  }

  /**
   * Reads a target and changes its features as {@code -mattr} does, as in {@code +wavefrontsize64}.
   *
   * @throws IllegalArgumentException if the target or a feature is unknown
   */
  public static Target parse(String id, String features) {
    dev.wavesmith.isa.Target plain = dev.wavesmith.isa.Target.parse(id);
    return new Target(dev.wavesmith.isa.Target.of(plain.triple(), plain.processorId(), features));
  }

  /** The GPU's name without its modes, such as {@code gfx90a}. */
  public String gpu() {
    return internal.gpu().llvmName();
  }

  /** The number of lanes in a wave: 32 or 64. */
  public int waveSize() {
    return internal.waveSize();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Target target && internal.equals(target.internal);
  }

  @Override
  public int hashCode() {
    return internal.hashCode();
  }

  /** The target id, as {@code .amdgcn_target} spells it. */
  @Override
  public String toString() {
    return internal.targetId();
  }
}
