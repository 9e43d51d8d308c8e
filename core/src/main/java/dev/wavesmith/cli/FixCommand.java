package dev.wavesmith.cli;

import dev.wavesmith.asm.Options;
import dev.wavesmith.fix.Mended;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.fix.text.Change;
import dev.wavesmith.job.FixJob;
import dev.wavesmith.job.Input;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.OutputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code wavesmith fix}: the same source with the missing waits and no-ops added. */
final class FixCommand extends Command {
  private static final String IN_PLACE = "in-place";
  private static final String DIFF = "diff";
  private static final String INCLUDES = "includes";
  private static final String ERRORS_ONLY = "errors-only";

  FixCommand() {
    super(Kind.NATIVE, "fix", "IN -o OUT", "Add the waits and no-ops that a source lacks");
  }

  @Override
  void declare(Flags flags) {
    AssemblerFlags.declare(flags)
        .value("o", "OUT", "The file to write")
        .flag(DIFF, "Print the change as a unified diff")
        .flag(IN_PLACE, "Replace each input that changes")
        .flag(INCLUDES, "Edit included files too; needs --diff or --in-place")
        .flag(ERRORS_ONLY, "Leave what check only warns about");
  }

  @Override
  String examples() {
    return """
        wavesmith fix kernel.s -o mended.s
        wavesmith fix --diff kernel.s                         # only show what would change
        wavesmith fix --in-place --includes -I inc *.s        # also the macros that they include
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    checkUsage(arguments);
    Options options = AssemblerFlags.strict(arguments, invocation);
    Scope scope = new Scope(arguments.isOn(INCLUDES), !arguments.isOn(ERRORS_ONLY));
    FixJob job = new FixJob(new AssemblerFlags(arguments), options, scope);
    int exitCode = SUCCESS;
    for (String file : arguments.files()) {
      Input input = read(file, options.limits(), invocation);
      exitCode = Math.max(exitCode, deliver(input.name(), job.mend(input), arguments, invocation));
    }
    return exitCode;
  }

  private static void checkUsage(Arguments arguments) {
    String out = arguments.value("o");
    List<String> files = arguments.files();
    if (files.isEmpty()) {
      throw new UsageError("no input files");
    } else if (arguments.isOn(IN_PLACE) && files.contains(Invocation.STANDARD_STREAM)) {
      throw new UsageError("--in-place needs a named file");
    } else if (out == null) {
      if (!arguments.isOn(IN_PLACE) && !arguments.isOn(DIFF)) {
        throw new UsageError("name the output with -o, or give --diff or --in-place");
      }
    } else if (arguments.isOn(IN_PLACE) || arguments.isOn(INCLUDES) || files.size() > 1) {
      throw new UsageError("-o takes the text of one input, without --in-place or --includes");
    } else if (arguments.isOn(DIFF) && out.equals(Invocation.STANDARD_STREAM)) {
      throw new UsageError("--diff and -o cannot both write to standard output");
    }
  }

  private int deliver(String name, Mended mended, Arguments arguments, Invocation invocation)
      throws IOException {
    String out = arguments.value("o");
    if (arguments.isOn(IN_PLACE)) {
      rewrite(mended.changes(), invocation);
    }
    for (Change change : mended.changes()) {
      if (out != null) {
        invocation.write(out, change.after());
      }
      if (arguments.isOn(DIFF)) {
        invocation.write(Invocation.STANDARD_STREAM, change.diff());
      }
    }
    int exitCode =
        report(
            arguments.isOn(IN_PLACE) ? mended.diagnosticsInResult() : mended.diagnostics(),
            arguments.dialect(),
            invocation);
    if (!arguments.isOn(DIFF) && mended.added() + mended.changed() > 0) {
      invocation.printError(
          name + ": added " + statements(mended.added()) + ", changed " + mended.changed() + "\n");
    }
    return exitCode;
  }

  /**
   * The edits of a source and its includes belong together, so all are written before any shows.
   */
  private static void rewrite(List<Change> changes, Invocation invocation) {
    List<OutputFile> files = new ArrayList<>();
    try {
      for (Change change : changes) {
        if (!change.isEmpty()) {
          OutputFile file = invocation.rewrite(change.file());
          files.add(file);
          file.write(change.after(), 0, change.after().length);
        }
      }
      files.forEach(OutputFile::commit);
    } finally {
      files.forEach(OutputFile::close);
    }
  }

  private static String statements(int count) {
    return count + (count == 1 ? " statement" : " statements");
  }
}
