package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An instruction that needs a guard next to it, whatever came before. */
final class GuardHazard extends Hazard {
  private final Predicate<MachineInstruction> needsGuard;
  private final Predicate<MachineInstruction> isGuarded;
  private final int count;

  /** The cure is asked for {@code count} of what it inserts. */
  GuardHazard(
      Heading heading,
      Kind kind,
      Predicate<MachineInstruction> needsGuard,
      Predicate<MachineInstruction> isGuarded,
      Cure cure,
      int count) {
    super(heading, Kind.ANY, kind, cure);
    this.needsGuard = needsGuard;
    this.isGuarded = isGuarded;
    this.count = count;
  }

  /** A rule for an instruction that is at fault until its cure has been applied. */
  static GuardHazard alone(
      Heading heading, Kind kind, Predicate<MachineInstruction> isFaulty, Cure cure) {
    return new GuardHazard(heading, kind, isFaulty, instruction -> false, cure, 1);
  }

  /** The instruction that may be the guard before this one. Mere hints may stand between. */
  static @Nullable MachineInstruction before(MachineInstruction instruction) {
    MachineInstruction at = instruction.previous();
    while (at != null && (Kind.HINT.has(at) || at.has(Trait.META))) {
      at = at.previous();
    }
    return at;
  }

  @Override
  void find(MachineInstruction instruction, Search search) {
    if (needsGuard.test(instruction) && !(search.trustsGuards && isGuarded.test(instruction))) {
      search.report(new Finding(this, standing(), null, instruction, null, count));
    }
  }
}
