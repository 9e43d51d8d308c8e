package dev.wavesmith.object.metadata;

import dev.wavesmith.source.InputError;

/** Says what is wrong with a metadata document, and on which line of its YAML text. */
public final class MetadataError extends InputError {
  private static final long serialVersionUID = 1L;

  private final int line;

  MetadataError(int line, String message) {
    super(message);
    this.line = line;
  }

  /** The line in the document, counted from 0. */
  public int line() {
    return line;
  }
}
