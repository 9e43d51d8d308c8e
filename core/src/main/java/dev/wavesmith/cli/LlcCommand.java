package dev.wavesmith.cli;

import dev.wavesmith.codegen.DriverOptions;
import dev.wavesmith.codegen.PassDriver;
import dev.wavesmith.codegen.Pipeline;
import dev.wavesmith.codegen.Rehearsal;
import dev.wavesmith.job.MirJob;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Color;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.OutputFile;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The drop-in for llc: reads MIR, runs passes, and writes MIR or code. */
final class LlcCommand extends Command {
  private static final double NANOSECONDS_PER_SECOND = 1e9;

  LlcCommand() {
    super(
        Kind.DROP_IN, "llc", "[FILE.mir]", "Run passes on machine IR, and print it or compile it");
  }

  @Override
  void declare(Flags flags) {
    LlcFlags.declare(flags);
  }

  @Override
  String examples() {
    return """
        llc -mtriple=amdgcn -mcpu=gfx942 -run-pass=si-insert-waitcnts k.mir -o -
        llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -start-after=branch-relaxation -filetype=obj k.mir
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    String input = arguments.fileOrStandardInput();
    boolean namedAsIr = input.endsWith(".ll") || input.endsWith(".bc");
    if (!arguments.value("x", namedAsIr ? "ir" : "mir").equals("mir")) {
      throw new UsageError("LLVM IR input is not supported, only MIR");
    }
    String fileType = arguments.choice("filetype", "asm", "obj", "null");
    Pipeline pipeline = LlcFlags.pipeline(arguments);
    DriverOptions options = LlcFlags.driverOptions(arguments, pipeline);
    ReadOptions reading = LlcFlags.readOptions(arguments);
    Source source = invocation.readSource(input, reading.limits());
    Rehearsal.startFor(source, reading, pipeline, options);
    MirJob job = start(source, reading, options, invocation);
    if (job == null) {
      return FAILURE;
    }
    PassDriver.Outcome outcome = job.run(pipeline);
    invocation.printError(outcome.log());
    if (report(outcome.diagnostics(), options.dialect(), invocation) != SUCCESS) {
      return FAILURE;
    }
    if (arguments.isOn("time-passes")) {
      invocation.printError(timeReport(pipeline, outcome));
    }
    if (pipeline.emitsCode()) {
      return writeCode(job, fileType, arguments, invocation);
    } else if (!fileType.equals("null")
        || (arguments.isGiven("run-pass")
            && !options.dialect().has(Dialect.Switch.NULL_FILE_HIDES_MIR))) {
      try (OutputFile out = invocation.create(outputName(arguments, fileType))) {
        for (TextBuffer document : job.toMir(arguments.isOn("simplify-mir"))) {
          document.flushTo(out);
        }
        out.commit();
      }
    }
    return SUCCESS;
  }

  private int writeCode(MirJob job, String fileType, Arguments arguments, Invocation invocation)
      throws IOException {
    Diagnostics diagnostics = new Diagnostics();
    if (fileType.equals("obj")) {
      byte[] object = job.toObject(diagnostics);
      if (object != null) {
        invocation.write(outputName(arguments, fileType), object);
      }
    } else {
      TextBuffer text = job.toAssembly(arguments.isOn("show-mc-encoding"), diagnostics);
      if (text != null && fileType.equals("asm")) {
        try (OutputFile out = invocation.create(outputName(arguments, fileType))) {
          text.flushTo(out);
          out.commit();
        }
      }
    }
    return report(diagnostics.all(), arguments.dialect(), invocation);
  }

  /** Reads the input, or returns null once its error is printed. */
  private static @Nullable MirJob start(
      Source source, ReadOptions reading, DriverOptions options, Invocation invocation) {
    Set<String> warnings = new LinkedHashSet<>();
    MirJob job = null;
    String error = "";
    try {
      job = new MirJob(source, reading, options, warnings);
    } catch (InputError fault) {
      // For a fault in its input, llc puts the word "error" before the place.
      error =
          Color.RED.when(invocation.colored())
              + "error: "
              + Color.PLAIN.when(invocation.colored())
              + fault
                  .diagnostic()
                  .renderAsLlvm(options.dialect())
                  .replaceFirst("(^|(?<=: ))error: ", "")
              + "\n";
    }
    for (String warning : warnings) {
      invocation.printError(warning + "\n");
    }
    invocation.printError(error);
    return job;
  }

  private static String outputName(Arguments arguments, String fileType) {
    String input = arguments.fileOrStandardInput();
    String stem =
        input.endsWith(".mir") ? input.substring(0, input.length() - ".mir".length()) : input;
    return arguments.value(
        "o",
        input.equals(Invocation.STANDARD_STREAM) || fileType.equals("null")
            ? Invocation.STANDARD_STREAM
            : stem + (fileType.equals("obj") ? ".o" : ".s"));
  }

  private static String timeReport(Pipeline pipeline, PassDriver.Outcome outcome) {
    StringBuilder report =
        new StringBuilder("Pass execution timing report (seconds, summed over threads)\n");
    long total = 0;
    for (int i = 0; i < pipeline.passes().size(); i++) {
      total += outcome.nanoseconds().get(i);
      report.append(timeLine(outcome.nanoseconds().get(i), pipeline.passes().get(i).name()));
    }
    return report.append(timeLine(total, "Total")).toString();
  }

  private static String timeLine(long nanoseconds, String name) {
    return String.format(Locale.ROOT, "%10.4f  %s\n", nanoseconds / NANOSECONDS_PER_SECOND, name);
  }
}
