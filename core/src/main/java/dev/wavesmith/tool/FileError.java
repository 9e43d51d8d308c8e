package dev.wavesmith.tool;

import java.io.FileNotFoundException;
import java.io.IOException;

/** A named file could not be read or written. The message is {@code NAME: REASON}. */
public final class FileError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  FileError(String name, IOException cause) {
    super(name + ": " + reasonOf(cause), cause, false, false);
    reason = reasonOf(cause);
  }

  /** The system's words for the failure, such as "No such file or directory". */
  public String reason() {
    return reason;
  }

  private static String reasonOf(IOException cause) {
    String message = String.valueOf(cause.getMessage());
    // A failure to open reads "PATH (REASON)".
    return cause instanceof FileNotFoundException && message.endsWith(")")
        ? message.substring(message.lastIndexOf('(') + 1, message.length() - 1)
        : message;
  }
}
