package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells the errors that a word which does not decode may cure from those that it cannot. An error
 * stands if it is also found without the paths through such words.
 */
final class UnknownWords {
  private UnknownWords() {}

  /** A lack of wait states stands too, since each word has been counted as one. */
  static boolean mayCure(Finding finding) {
    return finding.isError()
        && (finding.edits().isEmpty() || !(finding.edits().get(0) instanceof Edit.Pause));
  }

  static List<Finding> weigh(List<Finding> onAllPaths, List<Finding> onKnownPaths) {
    List<Finding> certain = onKnownPaths.stream().filter(UnknownWords::mayCure).toList();
    Set<Fault> certainFaults = new HashSet<>(certain.stream().map(Fault::of).toList());
    Set<Fault> reported = new HashSet<>();
    List<Finding> weighed = new ArrayList<>();
    for (Finding finding : onAllPaths) {
      Fault fault = Fault.of(finding);
      reported.add(fault);
      weighed.add(mayCure(finding) && !certainFaults.contains(fault) ? doubted(finding) : finding);
    }
    // Checking goes on as if a doubtful fault were cured, which may have hidden a certain one.
    certain.stream().filter(each -> !reported.contains(Fault.of(each))).forEach(weighed::add);
    return weighed;
  }

  private static Finding doubted(Finding finding) {
    return finding.milder(
        Severity.WARNING,
        Fault.of(finding).counter() != null
            ? "an unknown instruction may change the count"
            : "an unknown instruction may be what cures it");
  }
}
