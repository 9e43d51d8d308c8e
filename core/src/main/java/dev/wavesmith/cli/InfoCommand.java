package dev.wavesmith.cli;

import dev.wavesmith.asm.Options;
import dev.wavesmith.info.FunctionReport;
import dev.wavesmith.job.InfoJob;
import dev.wavesmith.job.Input;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.OutputFile;
import java.io.IOException;
import java.util.List;

/** {@code wavesmith info}: what each kernel takes, and what its code is made of. */
final class InfoCommand extends Command {
  InfoCommand() {
    super(Kind.NATIVE, "info", "IN", "Show kernels, registers, occupancy and instruction mix");
  }

  @Override
  void declare(Flags flags) {
    AssemblerFlags.declare(flags)
        .value("format", "text|json", "Write tables, or JSON")
        .flag("html", "Write a page with the code, its findings, live registers and control flow")
        .value("kernel", "NAME", "Show only the kernels and functions so named")
        .value("o", "OUT", "The file to write; standard output if none");
  }

  @Override
  String examples() {
    return """
        wavesmith info saxpy.hsaco
        wavesmith info --format=json -mcpu=gfx90a libkernels.so
        wavesmith info --html --kernel=gemm gemm.s -o gemm.html
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    if (arguments.files().size() != 1) {
      throw new UsageError(
          "name one input file" + (arguments.isOn("html") ? ", and the page with -o" : ""));
    } else if (arguments.isOn("html") && arguments.isGiven("format")) {
      throw new UsageError("--html cannot go with --format");
    }
    boolean asJson = arguments.choice("format", "text", "json").equals("json");
    InfoJob.Format format =
        asJson
            ? InfoJob.Format.JSON
            : arguments.isOn("html") ? InfoJob.Format.HTML : InfoJob.Format.TEXT;
    Options options = AssemblerFlags.strict(arguments, invocation);
    InfoJob job = new InfoJob(new AssemblerFlags(arguments), options, arguments.values("kernel"));
    Input input = read(arguments.files().get(0), options.limits(), invocation);
    Diagnostics diagnostics = new Diagnostics();
    List<FunctionReport> reports = job.report(input, diagnostics);
    if (!diagnostics.hasErrors()) {
      try (OutputFile out = invocation.create(arguments.value("o", Invocation.STANDARD_STREAM))) {
        InfoJob.write(input, reports, format, out);
        out.commit();
      }
    }
    return report(diagnostics.all(), arguments.dialect(), invocation);
  }
}
