package dev.wavesmith.cli;

import dev.wavesmith.source.Color;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.OddCharacters;
import dev.wavesmith.tool.FileError;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;

/** Turns whatever ended a command early into a message and an exit code. */
final class Failures {
  private static final String TRACE_VARIABLE = "WAVESMITH_TRACE";

  private final String title;
  private final boolean dropIn;
  private final Invocation invocation;

  Failures(String title, Command.Kind kind, Invocation invocation) {
    this.title = title;
    this.dropIn = kind == Command.Kind.DROP_IN;
    this.invocation = invocation;
  }

  int explain(Throwable failure) {
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : null;
    String message = String.valueOf((cause == null ? failure : cause).getMessage());
    int misuse = dropIn ? Command.FAILURE : Command.MISUSE;
    if (failure instanceof UsageError wrong) {
      return print(
          dropIn && wrong.isAboutFlagSyntax() ? "" : "error: ", message + pasted(), misuse);
    } else if (failure instanceof InputError) {
      return print("error: ", message, Command.FAILURE);
    } else if (failure instanceof InvalidPathException path) {
      return print("error: ", describe(path), misuse);
    } else if (failure instanceof FileError
        || failure instanceof IOException
        || failure instanceof UncheckedIOException) {
      // A reader that stops early, as head does, is not worth a message.
      return message.endsWith("Broken pipe")
          ? misuse
          : print("error: ", message + pasted(), misuse);
    } else if (failure instanceof OutOfMemoryError) {
      message =
          "out of memory in a heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MiB; allow more with WAVESMITH_JAVA_OPTS=-Xmx<size>";
    } else if (failure instanceof StackOverflowError) {
      message = "out of stack; set WAVESMITH_JAVA_OPTS=-Xss<size>";
    } else {
      message = describeBug(failure);
    }
    // Apart from the other codes, so that a test that expects an error does not take a bug for one.
    return print("error: ", message, Tool.CRASHED);
  }

  /** A hint for a command line that a web page or a word processor has restyled. */
  private String pasted() {
    for (String argument : invocation.arguments()) {
      String odd = OddCharacters.describeLookalike(argument);
      if (odd != null
          && !new File(invocation.directory().toFile(), argument).exists()
          && !new File(argument).exists()) {
        return "\nhint: the argument '" + argument + "' has " + odd;
      }
    }
    return "";
  }

  /** The JVM decodes names by the locale, and marks what it cannot decode. */
  static String describe(InvalidPathException path) {
    return path.getInput().indexOf('\ufffd') < 0 && !path.getReason().contains("unmappable")
        ? String.valueOf(path.getMessage())
        : path.getInput() + ": the locale cannot spell this name; set LC_ALL=C.UTF-8";
  }

  private int print(String label, String message, int exitCode) {
    boolean colored = invocation.colored();
    try {
      invocation.printError(
          title
              + ": "
              + Color.RED.when(colored)
              + label
              + Color.PLAIN.when(colored)
              + message
              + "\n");
    } catch (UncheckedIOException errorStreamIsClosed) {
      // The exit code is all that is left to tell it.
    }
    return exitCode;
  }

  private String describeBug(Throwable bug) {
    StringBuilder text = new StringBuilder("internal error: ");
    text.append(String.join(" ", bug.toString().lines().toList()));
    if (!invocation.environment().containsKey(TRACE_VARIABLE)) {
      return text
          + " (this is a bug in Wavesmith; please report it with the input, the command, and what it prints when "
          + TRACE_VARIABLE
          + "=1 is set)";
    }
    text.append("\n  in ").append(Wavesmith.versionLine().strip());
    text.append(" on Java ").append(Runtime.version());
    for (Throwable cause = bug; cause != null; cause = cause.getCause()) {
      for (StackTraceElement frame : cause.getStackTrace()) {
        text.append("\n  at ").append(frame);
      }
      if (cause.getCause() != null) {
        text.append("\ncaused by ").append(cause.getCause());
      }
    }
    return text.toString();
  }
}
