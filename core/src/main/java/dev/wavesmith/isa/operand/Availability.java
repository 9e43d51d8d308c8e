package dev.wavesmith.isa.operand;

import static dev.wavesmith.isa.Generation.GFX12;
import static dev.wavesmith.isa.Generation.GFX6;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import org.jspecify.annotations.Nullable;

/** The targets that have a name: a range of generations, and a feature they must have or lack. */
public record Availability(
    Generation first, Generation last, @Nullable Feature feature, boolean present) {
  static final Availability ALL = from(GFX6);

  static Availability from(Generation first) {
    return between(first, GFX12);
  }

  static Availability upTo(Generation last) {
    return between(GFX6, last);
  }

  static Availability only(Generation generation) {
    return between(generation, generation);
  }

  static Availability between(Generation first, Generation last) {
    return new Availability(first, last, null, true);
  }

  Availability with(Feature needed) {
    return new Availability(first, last, needed, true);
  }

  Availability without(Feature excluded) {
    return new Availability(first, last, excluded, false);
  }

  public boolean includes(Target target) {
    return target.isAtLeast(first)
        && last.isAtLeast(target.generation())
        && (feature == null || target.has(feature) == present);
  }
}
