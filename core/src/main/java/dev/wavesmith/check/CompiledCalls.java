package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * LLVM looks for hazards in one function at a time, so its output has those that cross a call or a
 * return. There they are warnings. An error stands if its function has it by itself.
 */
final class CompiledCalls {
  private CompiledCalls() {}

  static List<Finding> weigh(List<Finding> findings, Checks checks, Lifter lifter) {
    Set<Routine> checked = new HashSet<>();
    Set<Fault> withinFunctions = new HashSet<>();
    List<Finding> weighed = new ArrayList<>();
    for (Finding finding : findings) {
      boolean isHazard = finding.isError() && Fault.of(finding).counter() == null;
      Routine routine = Objects.requireNonNull(finding.place().routine());
      if (isHazard && checked.add(routine)) {
        for (Finding own : new HazardCheck(lifter.lift(routine), checks.curesWarnings()).run()) {
          withinFunctions.add(Fault.of(own));
        }
      }
      weighed.add(
          isHazard && !withinFunctions.contains(Fault.of(finding))
              ? finding.milder(Severity.WARNING, "LLVM does not pad across a call or a return")
              : finding);
    }
    return weighed;
  }
}
