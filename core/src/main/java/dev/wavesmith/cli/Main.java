package dev.wavesmith.cli;

import dev.wavesmith.tool.Invocation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** The entry point, and the only class that touches the process's own streams and exit code. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Path directory;
    try {
      directory = Path.of(System.getProperty("user.dir"));
    } catch (InvalidPathException unreadable) {
      System.err.println("wavesmith: error: " + Failures.describe(unreadable));
      System.exit(Command.MISUSE);
      return;
    }
    Invocation invocation =
        new Invocation(
            List.of(arguments),
            directory,
            System.getenv(),
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            isOnTerminal(),
            Path.of("/dev/stdin"));
    System.exit(new Wavesmith().run(invocation));
  }

  /**
   * The launcher can tell where standard error goes. Java 17 knows only of the other two streams.
   */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isOnTerminal() {
    String told = System.getProperty("wavesmith.terminal");
    boolean terminal = told == null ? System.console() != null : told.equals("true");
    return terminal && !"dumb".equals(System.getenv("TERM"));
  }
}
