package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Place;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks the hazard rules about one routine, and words what they find. */
final class HazardCheck {
  private final Lifted lifted;
  private final boolean curesWarnings;
  private final Doubts doubts;
  private final List<Finding> findings = new ArrayList<>();

  HazardCheck(Lifted lifted, boolean curesWarnings) {
    this.lifted = lifted;
    this.curesWarnings = curesWarnings;
    doubts = new Doubts(lifted);
  }

  /** Leaves the function with cures in it. */
  List<Finding> run() {
    Hazards.forChecking(lifted.function()).scan(this::addHazard);
    return findings;
  }

  /**
   * Reports the greatest lack of wait states, and a smaller one if that is firmer. Only the cure of
   * an error is applied, since the author is free to leave the others.
   */
  private void addHazard(dev.wavesmith.rules.hazard.Finding worst) {
    Finding greatest = describe(worst);
    if (greatest == null) {
      return;
    }
    dev.wavesmith.rules.hazard.Finding firmest = worst;
    Finding described = greatest;
    for (dev.wavesmith.rules.hazard.Finding other :
        greatest.isError() ? List.<dev.wavesmith.rules.hazard.Finding>of() : worst.others()) {
      Finding candidate = Objects.requireNonNull(describe(other));
      int order = candidate.severity().compareTo(described.severity());
      if (order < 0 || (order == 0 && other.missingWaitStates() > firmest.missingWaitStates())) {
        firmest = other;
        described = candidate;
      }
    }
    findings.add(described);
    if (firmest.missingWaitStates() < worst.missingWaitStates()) {
      findings.add(greatest);
    }
    if (described.isError() || (curesWarnings && described.severity() == Severity.WARNING)) {
      firmest.applyFix();
    }
  }

  private @Nullable Finding describe(dev.wavesmith.rules.hazard.Finding hazard) {
    Place place = lifted.place(hazard.second());
    if (place == null) {
      return null;
    }
    Finding finding =
        new Finding(
            Rule.of(hazard.hazard()),
            Rule.severityOf(hazard.standing()),
            place,
            Wording.of(hazard),
            List.of(),
            hazard.advice(),
            hazard.edits());
    if (hazard.standing() == Standing.DISPUTED) {
      finding = finding.milder(Severity.WARNING, "LLVM pads this, but shipped kernels do not");
    } else if (hazard.standing() == Standing.REPORTED) {
      finding = finding.milder(Severity.WARNING, "only one source asks for this");
    }
    return doubts
        .qualify(
            finding,
            hazard.second(),
            hazard.first(),
            hazard.register(),
            hazard.hazard().needsXnack())
        .withRelated(
            hazard.first() == null ? null : lifted.place(hazard.first()),
            hazard.hazard().description());
  }
}
