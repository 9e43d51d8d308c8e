package dev.wavesmith.source;

import org.jspecify.annotations.Nullable;

/**
 * Abandons the statement or file at hand because the input is wrong. It records no stack trace, so
 * it is cheap to throw; the reader that catches it reports the diagnostic and goes on.
 */
public class InputError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Diagnostic diagnostic;

  public InputError(Diagnostic diagnostic) {
    super(diagnostic.message(), null, false, false);
    this.diagnostic = diagnostic;
  }

  public InputError(@Nullable Span span, String message) {
    this(Diagnostic.error(span, message));
  }

  /** An error that has no place in a text. */
  public InputError(String message) {
    this(Diagnostic.error(message));
  }

  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
