package dev.wavesmith.mc;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;

/** What to do about input that LLVM accepts but that cannot mean what its author intended. */
public enum Strictness {
  /** Give LLVM's bytes and say nothing. */
  SILENT,
  /** Give the right value or an error, and word the errors that LLVM also has as LLVM does. */
  DROP_IN,
  /** Give the right value or an error, in the words of the native commands. */
  STRICT;

  /** The strictness of a stand-in for one of LLVM's tools. */
  public static Strictness ofDropIn(Dialect dialect) {
    return dialect.has(Dialect.Switch.EXACT_OPERANDS) ? DROP_IN : SILENT;
  }

  /** Whether to give LLVM's bytes even where they are wrong. */
  public boolean copiesFaults() {
    return this == SILENT;
  }

  /** Reports an error that LLVM does not give, unless its faults are to be copied. */
  public void report(Diagnostic error, Diagnostics diagnostics) {
    if (!copiesFaults()) {
      diagnostics.add(error);
    }
  }
}
