package dev.wavesmith.tables;

/** A mistake in a table. The message starts with the file and line. */
public final class TableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TableException(String message) {
    super(message);
  }
}
