package dev.wavesmith.cli;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.tool.FileError;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;

/**
 * What all commands share: the common flags, help, and turning every failure into a message and an
 * exit code. A command keeps no state, so that one instance can serve many threads.
 */
abstract class Command implements Tool {
  static final int SUCCESS = 0;
  static final int FAILURE = 1;
  static final int MISUSE = 2;

  /** Apart from the others, so that a test that expects an error does not take a bug for one. */
  static final int INTERNAL_ERROR = Tool.CRASHED;

  private static final String TRACE_VARIABLE = "WAVESMITH_TRACE";

  /** Whose conventions a command follows for diagnostics and exit codes. */
  enum Kind {
    NATIVE,
    DROP_IN
  }

  private final Kind kind;
  private final String title;
  private final String operands;
  private final String summary;

  /**
   * Describes a command for its help.
   *
   * @param operands what follows the flags in the usage line, such as {@code IN... -o OUT}
   */
  Command(Kind kind, String name, String operands, String summary) {
    this.kind = kind;
    this.title = kind == Kind.NATIVE ? "wavesmith " + name : name;
    this.operands = operands;
    this.summary = summary;
  }

  /** Adds this command's own flags. */
  abstract void declare(Flags flags);

  /**
   * Does the work and returns the exit code. {@link UsageError}, {@link FileError} and {@link
   * InputError} may escape: they are printed.
   */
  abstract int execute(Arguments arguments, Invocation invocation) throws IOException;

  /** The words to parse, for a command that also takes some from its environment. */
  List<String> words(Invocation invocation) {
    return invocation.arguments();
  }

  final String summary() {
    return summary;
  }

  @Override
  public final int run(Invocation invocation) {
    try {
      return runReportingFailures(invocation);
    } catch (UncheckedIOException errorStreamIsClosed) {
      return FAILURE;
    }
  }

  private int runReportingFailures(Invocation invocation) {
    int misuse = kind == Kind.NATIVE ? MISUSE : FAILURE;
    try {
      return parseAndExecute(invocation);
    } catch (UsageError wrong) {
      String label = kind == Kind.DROP_IN && wrong.isAboutFlagSyntax() ? ": " : ": error: ";
      invocation.printError(title + label + wrong.getMessage() + "\n");
      return misuse;
    } catch (InvalidPathException wrong) {
      return fail(invocation, String.valueOf(wrong.getMessage()), misuse);
    } catch (FileError | IOException | UncheckedIOException failure) {
      String message = String.valueOf(failure.getMessage());
      // A reader that stops early, as head does, is not worth a message.
      return message.endsWith("Broken pipe") ? misuse : fail(invocation, message, misuse);
    } catch (OutOfMemoryError exhausted) {
      return fail(invocation, "out of memory; set WAVESMITH_JAVA_OPTS=-Xmx<size>", INTERNAL_ERROR);
    } catch (StackOverflowError exhausted) {
      return fail(invocation, "out of stack; set WAVESMITH_JAVA_OPTS=-Xss<size>", INTERNAL_ERROR);
    } catch (RuntimeException | AssertionError | LinkageError bug) {
      return fail(invocation, describe(bug, invocation), INTERNAL_ERROR);
    }
  }

  private int parseAndExecute(Invocation invocation) throws IOException {
    Flags flags = new Flags();
    declare(flags);
    flags
        .value(Arguments.DIALECT_FLAG, "NAME", "Behave as one of: " + Dialect.labels())
        .value(Limits.BYTES_FLAG, "N", "Limit on an input file or an output section")
        .value(Limits.NESTING_FLAG, "N", "Limit on nested macros, includes and expressions")
        .value(Limits.EXPANDED_LINES_FLAG, "N", "Limit on the lines that macros produce")
        .flag("version", "Print the version")
        .flag("help", "Print this help");
    if (!flags.knows("h")) {
      flags.alias("h", "help");
    }
    Arguments arguments = flags.parse(words(invocation), invocation.environment());
    if (arguments.isOn("help")) {
      invocation.print(
          "usage: " + title + " [flags] " + operands + "\n\n" + summary + ".\n\n" + flags.help());
      return SUCCESS;
    }
    if (arguments.isOn("version")) {
      invocation.print(Wavesmith.versionLine());
      return SUCCESS;
    }
    Dialect dialect = arguments.dialect();
    try {
      return execute(arguments, invocation);
    } catch (InputError error) {
      return report(List.of(error.diagnostic()), dialect, invocation);
    }
  }

  /**
   * Prints the diagnostics in this command's style, and returns the exit code that they call for.
   */
  final int report(List<Diagnostic> diagnostics, Dialect dialect, Invocation invocation)
      throws IOException {
    int exitCode = SUCCESS;
    TextBuffer text = new TextBuffer();
    for (Diagnostic diagnostic : diagnostics) {
      if (diagnostic.span() == null) {
        text.append(title).append(": ");
      }
      text.append(kind == Kind.NATIVE ? diagnostic.render() : diagnostic.renderAsLlvm(dialect));
      text.flushTo(invocation.err());
      if (diagnostic.isError()) {
        exitCode = FAILURE;
      }
    }
    return exitCode;
  }

  /** Keeps a slip in {@code -o} from destroying a source. */
  static void refuseToReplaceInput(String out, Arguments arguments, Invocation invocation)
      throws IOException {
    File output = invocation.resolve(out).toFile();
    if (out.equals(Invocation.STANDARD_STREAM) || !output.isFile()) {
      return;
    }
    for (String file : arguments.files()) {
      if (invocation.resolve(file).toFile().getCanonicalFile().equals(output.getCanonicalFile())) {
        throw new UsageError("the output would replace the input " + file);
      }
    }
  }

  private int fail(Invocation invocation, String message, int exitCode) {
    invocation.printError(title + ": error: " + message + "\n");
    return exitCode;
  }

  private static String describe(Throwable bug, Invocation invocation) {
    StringBuilder text = new StringBuilder("internal error: ").append(bug);
    if (!invocation.environment().containsKey(TRACE_VARIABLE)) {
      return text + " (please report this; " + TRACE_VARIABLE + "=1 shows where it happened)";
    }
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
