package dev.wavesmith.cli;

/** The command line is wrong. */
final class UsageError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean aboutFlagSyntax;

  UsageError(String message) {
    this(message, false);
  }

  private UsageError(String message, boolean aboutFlagSyntax) {
    super(message, null, false, false);
    this.aboutFlagSyntax = aboutFlagSyntax;
  }

  /** An unknown flag or a malformed value, which LLVM prints without the word "error". */
  static UsageError ofFlagSyntax(String message) {
    return new UsageError(message, true);
  }

  boolean isAboutFlagSyntax() {
    return aboutFlagSyntax;
  }
}
