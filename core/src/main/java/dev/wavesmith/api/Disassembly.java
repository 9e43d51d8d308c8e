package dev.wavesmith.api;

import java.util.List;

/** What came of disassembling: a listing for each code object, or the error that prevented it. */
public sealed interface Disassembly {
  /** Every message about the input, in the order in which they were found. */
  List<Diagnostic> diagnostics();

  /**
   * The assembly for one code object.
   *
   * @param target what to give {@link Assembler#of} to assemble it, wave size included
   * @param text the assembly
   */
  record Listing(Target target, String text) {}

  /**
   * The input was disassembled.
   *
   * @param listings at least one, in the order of the input
   * @param diagnostics warnings
   */
  record Success(List<Listing> listings, List<Diagnostic> diagnostics) implements Disassembly {
    /** Copies the lists. */
    public Success {
      listings = List.copyOf(listings);
      diagnostics = List.copyOf(diagnostics);
    }
  }

  /**
   * The input is corrupt, or holds no code object that was asked for.
   *
   * @param diagnostics at least one error
   */
  record Failure(List<Diagnostic> diagnostics) implements Disassembly {
    /** Copies the list. */
    public Failure {
      diagnostics = List.copyOf(diagnostics);
    }
  }
}
