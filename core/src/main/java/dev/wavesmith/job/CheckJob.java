package dev.wavesmith.job;

import dev.wavesmith.asm.Options;
import dev.wavesmith.check.Checks;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Programs;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the faults in sources and in code objects.
 *
 * @param listsRedundant whether to list the waits and no-ops that are not needed, too
 * @param ignoredRules the names of the rules whose findings are left out
 */
public record CheckJob(
    TargetChoice targets, Options options, boolean listsRedundant, List<String> ignoredRules) {

  /** The findings in one input. What the assembler says about a source is among them. */
  public List<Finding> check(Input input) {
    Checks checks = new Checks(listsRedundant, false);
    List<Finding> findings = new ArrayList<>();
    if (input.isBinary()) {
      for (Program program :
          Programs.in(input.name(), input.bytes(), targets.forBinaries(), options.limits())) {
        findings.addAll(checks.of(program));
      }
    } else {
      Source source = input.source();
      findings.addAll(checks.of(source, targets.forSource(source, options), options).findings());
    }
    if (!ignoredRules.isEmpty()) {
      findings.removeIf(finding -> ignoredRules.contains(finding.rule().name()));
    }
    return findings;
  }
}
