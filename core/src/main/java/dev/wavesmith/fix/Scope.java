package dev.wavesmith.fix;

import dev.wavesmith.check.Checks;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.source.Severity;

/** How much to mend. Notes are LLVM's caution, which the hardware does not need, and are left. */
public record Scope(boolean editsIncludes, boolean mendsWarnings) {
  public static final Scope USUAL = new Scope(false, true);

  Checks checks() {
    return mendsWarnings ? Checks.MENDING : Checks.USUAL;
  }

  boolean covers(Finding finding) {
    return !finding.edits().isEmpty()
        && (finding.isError() || (mendsWarnings && finding.severity() == Severity.WARNING));
  }
}
