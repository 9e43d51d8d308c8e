package dev.wavesmith.cli;

import dev.wavesmith.job.Input;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.tool.FileError;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.Tool;
import java.io.IOException;
import java.util.List;

/**
 * What all commands share: the common flags, help, and turning every failure into a message and an
 * exit code. A command keeps no state, so that one instance can serve many threads.
 */
abstract class Command implements Tool {
  static final int SUCCESS = 0;
  static final int FAILURE = 1;
  static final int MISUSE = 2;

  private static final int REPORT_CHUNK = 64 << 10;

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

  /** Command lines for the help, one a line. */
  abstract String examples();

  /** The words to parse, for a command that also takes some from its environment. */
  List<String> words(Invocation invocation) {
    return invocation.arguments();
  }

  final String summary() {
    return summary;
  }

  /** This command's flags, and those that all have. */
  final Flags flags() {
    Flags flags = new Flags();
    declare(flags);
    flags
        .value(Arguments.DIALECT_FLAG, "NAME", "Behave as one of: " + Dialect.labels())
        .value(Limits.BYTES_FLAG, "N", "Limit on an input file or an output section")
        .value(Limits.NESTING_FLAG, "N", "Limit on nested macros, includes and expressions")
        .value(Limits.EXPANDED_LINES_FLAG, "N", "Limit on the lines that macros produce")
        .flag("color", "Color the messages (default: on a terminal, unless NO_COLOR is set)")
        .flag("version", "Print the version")
        .flag("help", "Print this help");
    return flags.knows("h") ? flags : flags.alias("h", "help");
  }

  @Override
  public final int run(Invocation invocation) {
    try {
      return parseAndExecute(invocation);
    } catch (IOException | RuntimeException | Error failure) {
      return explain(failure, invocation);
    }
  }

  /** Runs on arguments that are parsed already. */
  final int run(Arguments arguments, Invocation invocation) {
    try {
      return executeAndReport(arguments, invocation);
    } catch (IOException | RuntimeException | Error failure) {
      return explain(failure, invocation);
    }
  }

  /** As {@link #run}, but only an error in the input is printed: other failures are thrown. */
  final int parseAndExecute(Invocation invocation) throws IOException {
    Flags flags = flags();
    Arguments arguments =
        flags.parse(ResponseFiles.expand(words(invocation), invocation), invocation.environment());
    if (arguments.isOn("help")) {
      invocation.print("usage: " + title + " [flags] " + operands + "\n\n" + summary + ".\n\n");
      invocation.print("Examples:\n" + examples().indent(2) + "\nFlags:\n" + flags.help());
      invocation.print("\nAn argument @FILE stands for the words in that file.\n");
      return SUCCESS;
    }
    if (arguments.isOn("version")) {
      invocation.print(Wavesmith.versionLine());
      return SUCCESS;
    }
    return executeAndReport(
        arguments, invocation.withColors(arguments.isOn("color", invocation.colored())));
  }

  private int executeAndReport(Arguments arguments, Invocation invocation) throws IOException {
    Dialect dialect = arguments.dialect();
    try {
      return execute(arguments, invocation);
    } catch (InputError error) {
      return report(List.of(error.diagnostic()), dialect, invocation);
    }
  }

  /** Reads an input that the command line names. */
  static Input read(String file, Limits limits, Invocation invocation) {
    return Input.of(Invocation.displayName(file), invocation.read(file, limits));
  }

  private int explain(Throwable failure, Invocation invocation) {
    return new Failures(title, kind, invocation).explain(failure);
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
      text.append(
          kind == Kind.NATIVE
              ? diagnostic.render(invocation.colored())
              : diagnostic.renderAsLlvm(dialect, invocation.colored()));
      if (text.length() > REPORT_CHUNK) {
        text.flushTo(invocation.err());
      }
      if (diagnostic.isError()) {
        exitCode = FAILURE;
      }
    }
    text.flushTo(invocation.err());
    return exitCode;
  }
}
