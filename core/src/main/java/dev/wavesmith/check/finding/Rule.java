package dev.wavesmith.check.finding;

import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.rules.hazard.Erratum;
import dev.wavesmith.rules.hazard.Hazard;
import dev.wavesmith.rules.wait.WaitRule;
import dev.wavesmith.source.Severity;
import java.util.List;

/**
 * Something that the checker looks for.
 *
 * @param name how reports and suppressions call it
 * @param severity that of its plain case; a finding may be milder
 * @param sources where the rule is stated; empty for one that follows from what a program means
 */
public record Rule(String name, Severity severity, String description, List<Reference> sources) {
  public Rule(String name, Severity severity, String description) {
    this(name, severity, description, List.of());
  }

  public static Rule of(WaitRule rule) {
    return new Rule(rule.label(), severityOf(rule.standing()), rule.sentence(), rule.sources());
  }

  public static Rule of(Hazard hazard) {
    return new Rule(
        hazard.name(), severityOf(hazard.standing()), hazard.description(), hazard.sources());
  }

  public static Rule of(Erratum erratum) {
    return new Rule(
        erratum.name(), severityOf(erratum.standing()), erratum.description(), erratum.sources());
  }

  public static Severity severityOf(Standing standing) {
    return switch (standing) {
      case NEEDED, MISSED_BY_LLVM -> Severity.ERROR;
      case DEPENDS_ON_ADDRESS, DISPUTED, REPORTED -> Severity.WARNING;
      case CAUTIOUS -> Severity.NOTE;
    };
  }
}
