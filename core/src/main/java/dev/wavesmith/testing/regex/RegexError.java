package dev.wavesmith.testing.regex;

/** A regular expression is malformed, or uses something that is not supported. */
public final class RegexError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RegexError(String message) {
    super(message, null, false, false);
  }
}
