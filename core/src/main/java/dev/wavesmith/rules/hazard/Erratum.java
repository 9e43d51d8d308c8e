package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;
import java.util.function.Predicate;

/** A single instruction that some GPUs get wrong, and that no wait or no-op cures. */
public record Erratum(
    String name,
    Standing standing,
    String description,
    List<Reference> sources,
    Predicate<Target> isOn,
    Predicate<MachineInstruction> isFaulty,
    String advice) {

  /** No GPU before gfx10 has one, and there a cold start is spared the list. */
  public static List<Erratum> on(Target target) {
    return target.isAtLeast(Generation.GFX10)
        ? Errata.ALL.stream().filter(erratum -> erratum.isOn.test(target)).toList()
        : List.of();
  }
}
