package dev.wavesmith.cli;

import dev.wavesmith.tool.Invocation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;

/** The entry point, and the only class that touches the process's own streams and exit code. */
public final class Main {
  private Main() {}

  @SuppressWarnings(
      "SystemConsoleNull") // On Java 17 a null console is the only test for a terminal.
  public static void main(String[] arguments) {
    Invocation invocation =
        new Invocation(
            List.of(arguments),
            Path.of(System.getProperty("user.dir")),
            System.getenv(),
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            System.console() != null);
    System.exit(new Wavesmith().run(invocation));
  }
}
