package dev.wavesmith.api;

import java.util.List;

/** What came of reading a file: its code objects, or the error that prevented it. */
public sealed interface Reading {
  /** Every message about the input. */
  List<Diagnostic> diagnostics();

  /**
   * The file was read.
   *
   * @param codeObjects at least one, in the order of the file
   * @param diagnostics warnings
   */
  record Success(List<CodeObject> codeObjects, List<Diagnostic> diagnostics) implements Reading {
    /** Copies the lists. */
    public Success {
      codeObjects = List.copyOf(codeObjects);
      diagnostics = List.copyOf(diagnostics);
    }
  }

  /**
   * The file is corrupt, or holds no code object that was asked for.
   *
   * @param diagnostics at least one error
   */
  record Failure(List<Diagnostic> diagnostics) implements Reading {
    /** Copies the list. */
    public Failure {
      diagnostics = List.copyOf(diagnostics);
    }
  }
}
