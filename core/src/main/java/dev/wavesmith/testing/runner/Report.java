package dev.wavesmith.testing.runner;

import dev.wavesmith.testing.runner.Result.Verdict;
import dev.wavesmith.testing.runner.Settings.Verbosity;
import dev.wavesmith.tool.Invocation;

/** Prints results as they come, a line of progress on a terminal, and the counts at the end. */
final class Report {
  private static final String CLEAR_LINE = "\r\033[K";

  private final Invocation invocation;
  private final Verbosity verbosity;
  private final int total;
  private int passed;
  private int failed;
  private int skipped;

  Report(Invocation invocation, Verbosity verbosity, int total) {
    this.invocation = invocation;
    this.verbosity = verbosity;
    this.total = total;
  }

  void waitingFor(String name) {
    if (invocation.terminal()) {
      String file = name.substring(name.lastIndexOf('/') + 1);
      invocation.print(CLEAR_LINE + "[" + (passed + failed + skipped) + "/" + total + "] " + file);
    }
  }

  void add(String name, Result result) {
    if (result.verdict().isFailure()) {
      failed++;
    } else if (result.verdict() == Verdict.SKIP) {
      skipped++;
    } else {
      passed++;
    }
    invocation.print(invocation.terminal() ? CLEAR_LINE : "");
    boolean remarkable = !result.remark().isEmpty();
    if (remarkable || verbosity == Verbosity.VERBOSE) {
      invocation.print(
          result.verdict() + " " + name + (remarkable ? ": " + result.remark() : "") + "\n");
    }
    if (!result.details().isEmpty() && verbosity != Verbosity.QUIET) {
      invocation.print(result.details() + "\n");
    }
  }

  /** Prints the counts and returns whether nothing failed. */
  boolean finish() {
    invocation.print(
        passed
            + " passed, "
            + failed
            + " failed"
            + (skipped > 0 ? ", " + skipped + " skipped\n" : "\n"));
    return failed == 0;
  }
}
