package dev.wavesmith.api;

import java.util.List;

/** What came of running passes: new MIR, or the errors that prevented it. */
public sealed interface Transformation {
  /** Every message about the input, in the order of its functions. */
  List<Diagnostic> diagnostics();

  /**
   * The passes ran.
   *
   * @param mir the whole MIR file, as {@code llc} prints it
   * @param diagnostics warnings and notes
   */
  record Success(String mir, List<Diagnostic> diagnostics) implements Transformation {
    /** Copies the list. */
    public Success {
      diagnostics = List.copyOf(diagnostics);
    }
  }

  /**
   * The input is wrong, or a pass refused it.
   *
   * @param diagnostics at least one error, and any other messages
   */
  record Failure(List<Diagnostic> diagnostics) implements Transformation {
    /** Copies the list. */
    public Failure {
      diagnostics = List.copyOf(diagnostics);
    }
  }
}
