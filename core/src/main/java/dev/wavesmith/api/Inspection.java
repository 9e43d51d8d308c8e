package dev.wavesmith.api;

import java.util.List;

/** What came of inspecting: the figures of each function, or the errors that prevented them. */
public sealed interface Inspection {
  /** Every message about the input, in the order in which they were found. */
  List<Diagnostic> diagnostics();

  /**
   * The input was inspected.
   *
   * @param functions its kernels and functions, in the order of their addresses
   * @param text what {@code wavesmith info} writes in the inspector's format
   * @param diagnostics warnings and notes
   */
  record Success(List<FunctionInfo> functions, String text, List<Diagnostic> diagnostics)
      implements Inspection {
    /** Copies the lists. */
    public Success {
      functions = List.copyOf(functions);
      diagnostics = List.copyOf(diagnostics);
    }
  }

  /**
   * The input is wrong, is for another GPU, or lacks a kernel that was asked for.
   *
   * @param diagnostics at least one error, and any other messages
   */
  record Failure(List<Diagnostic> diagnostics) implements Inspection {
    /** Copies the list. */
    public Failure {
      diagnostics = List.copyOf(diagnostics);
    }
  }
}
