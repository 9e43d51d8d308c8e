package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/**
 * One named rule. Most are a {@link PairHazard}, stated as data; one that fits that shape badly is
 * a small class of its own.
 */
public abstract class Hazard {
  /** What every rule states about itself. */
  record Heading(
      String name, Chips chips, Standing standing, List<Reference> sources, String description) {}

  private final Heading heading;
  final Kind firstKind;
  final Kind secondKind;
  final Cure cure;

  Hazard(Heading heading, Kind firstKind, Kind secondKind, Cure cure) {
    this.heading = heading;
    this.firstKind = firstKind;
    this.secondKind = secondKind;
    this.cure = cure;
  }

  /** The name by which findings and the manual refer to the rule. */
  public final String name() {
    return heading.name;
  }

  /** One or two sentences for the author of a kernel. */
  public final String description() {
    return heading.description;
  }

  /** The standing of the rule's plain case. A {@link Finding} may have a weaker one. */
  public final Standing standing() {
    return heading.standing;
  }

  /** Where the rule is stated, the weightiest source first. */
  public final List<Reference> sources() {
    return heading.sources;
  }

  /** The GPUs that have the hazard, in words. */
  public final String gpus() {
    return heading.chips.label;
  }

  public final boolean isOn(Target target) {
    return heading.chips.includes(target);
  }

  /** Whether the hazard arises only when a page fault makes the hardware replay a load. */
  public final boolean needsXnack() {
    return heading.chips == Chips.XNACK || heading.chips == Chips.GCN_XNACK;
  }

  /** The clock on which the first instruction stops mattering after {@link #reach} ticks. */
  Clock clock() {
    return Clock.NONE;
  }

  int reach(boolean thorough) {
    return Integer.MAX_VALUE;
  }

  /** The first's operands, one of which must overlap one of {@link #secondOperands}. */
  Operands firstOperands() {
    return Operands.NONE;
  }

  /** The second's operands; {@link Operands#NONE} if the two need share no register. */
  Operands secondOperands() {
    return Operands.NONE;
  }

  /** Whether the scheduler tries to put other work into the gap. */
  boolean stallsScheduler() {
    return cure == PlainCure.NOPS;
  }

  /** Reports what is wrong at an instruction of the second kind, and changes nothing. */
  abstract void find(MachineInstruction second, Search search);

  @Override
  public final String toString() {
    return name();
  }
}
