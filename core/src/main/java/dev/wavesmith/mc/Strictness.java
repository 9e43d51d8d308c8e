package dev.wavesmith.mc;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Severity;

/** What to do about input that LLVM accepts but that cannot mean what its author intended. */
public enum Strictness {
  /** Give LLVM's bytes and say nothing. */
  SILENT,
  /** Give LLVM's bytes and warn. */
  WARN,
  /** Give the right value where there is one, and an error otherwise. */
  STRICT;

  /** Reports {@code error} as an error, as a warning or not at all. */
  public void report(Diagnostic error, Diagnostics diagnostics) {
    if (this != SILENT) {
      diagnostics.add(this == STRICT ? error : error.withSeverity(Severity.WARNING));
    }
  }
}
