package dev.wavesmith.api;

import java.util.List;

/** What came of assembling or compiling: a code object, or the errors that prevented one. */
public sealed interface Assembly {
  /** Every message about the input, in the order in which they were found. */
  List<Diagnostic> diagnostics();

  /**
   * The input was assembled.
   *
   * @param codeObject the result
   * @param diagnostics warnings and notes
   */
  record Success(CodeObject codeObject, List<Diagnostic> diagnostics) implements Assembly {
    /** Copies the list. */
    public Success {
      diagnostics = List.copyOf(diagnostics);
    }
  }

  /**
   * The input is wrong.
   *
   * @param diagnostics at least one error, and any other messages
   */
  record Failure(List<Diagnostic> diagnostics) implements Assembly {
    /** Copies the list. */
    public Failure {
      diagnostics = List.copyOf(diagnostics);
    }
  }
}
