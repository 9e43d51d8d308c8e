package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.info.FunctionReport;
import dev.wavesmith.info.InfoJson;
import dev.wavesmith.info.InfoPage;
import dev.wavesmith.info.InfoText;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Programs;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Source;
import dev.wavesmith.tool.Invocation;
import dev.wavesmith.tool.OutputFile;
import java.io.IOException;
import java.util.ArrayList;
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
    String file = arguments.files().get(0);
    String name = Invocation.displayName(file);
    String out = arguments.value("o", Invocation.STANDARD_STREAM);
    Diagnostics diagnostics = new Diagnostics();
    List<String> wanted = arguments.values("kernel");
    List<FunctionReport> reports = new ArrayList<>();
    for (Program program : read(file, arguments, invocation, diagnostics)) {
      reports.addAll(FunctionReport.on(program, own -> wanted.isEmpty() || wanted.contains(own)));
    }
    for (String kernel : diagnostics.hasErrors() ? List.<String>of() : wanted) {
      if (reports.stream().noneMatch(report -> report.name().equals(kernel))) {
        diagnostics.error(null, name + " has no kernel or function '" + kernel + "'");
      }
    }
    if (!diagnostics.hasErrors()) {
      if (reports.isEmpty()) {
        diagnostics.warning(null, name + " holds no code");
      }
      try (OutputFile output = invocation.create(out)) {
        if (asJson) {
          InfoJson.write(reports, output);
        } else {
          output.write(
              arguments.isOn("html")
                  ? InfoPage.of(name, reports)
                  : InfoText.of(reports).getBytes(UTF_8));
        }
        output.commit();
      }
    }
    return report(diagnostics.all(), arguments.dialect(), invocation);
  }

  private static List<Program> read(
      String file, Arguments arguments, Invocation invocation, Diagnostics diagnostics) {
    Options options = AssemblerFlags.strict(arguments, invocation);
    String name = Invocation.displayName(file);
    byte[] bytes = invocation.read(file, options.limits());
    if (Programs.isBinary(bytes)) {
      return Programs.in(name, bytes, arguments.wantedTarget(), options.limits());
    }
    Source source = Source.of(name, bytes);
    Assembly.requireText(source);
    Target target = AssemblerFlags.target(arguments, source, options);
    Program program = Program.assemble(source, target, options, diagnostics);
    return program == null ? List.of() : List.of(program);
  }
}
