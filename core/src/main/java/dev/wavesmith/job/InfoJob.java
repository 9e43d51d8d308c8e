package dev.wavesmith.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.Options;
import dev.wavesmith.info.FunctionReport;
import dev.wavesmith.info.InfoJson;
import dev.wavesmith.info.InfoPage;
import dev.wavesmith.info.InfoText;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Programs;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Reports what each kernel and function takes, and what its code is made of.
 *
 * @param names the kernels and functions to report on; all if it is empty
 */
public record InfoJob(TargetChoice targets, Options options, List<String> names) {
  /** The ways to write reports. */
  public enum Format {
    TEXT,
    JSON,
    HTML
  }

  /** The reports on one input, which count only if no error was added to {@code diagnostics}. */
  public List<FunctionReport> report(Input input, Diagnostics diagnostics) {
    List<FunctionReport> reports = new ArrayList<>();
    for (Program program : programsIn(input, diagnostics)) {
      reports.addAll(FunctionReport.on(program, own -> names.isEmpty() || names.contains(own)));
    }
    for (String name : diagnostics.hasErrors() ? List.<String>of() : names) {
      if (reports.stream().noneMatch(report -> report.name().equals(name))) {
        diagnostics.error(null, input.name() + " has no kernel or function '" + name + "'");
      }
    }
    if (reports.isEmpty() && !diagnostics.hasErrors()) {
      diagnostics.warning(null, input.name() + " holds no code");
    }
    return reports;
  }

  /** Writes the reports on an input in UTF-8. */
  public static void write(
      Input input, List<FunctionReport> reports, Format format, OutputStream out)
      throws IOException {
    if (format == Format.JSON) {
      InfoJson.write(reports, out);
    } else if (format == Format.HTML) {
      out.write(InfoPage.of(input.name(), reports));
    } else {
      out.write(InfoText.of(reports).getBytes(UTF_8));
    }
  }

  private List<Program> programsIn(Input input, Diagnostics diagnostics) {
    if (input.isBinary()) {
      return Programs.in(input.name(), input.bytes(), targets.forBinaries(), options.limits());
    }
    Source source = input.source();
    Program program =
        Program.assemble(source, targets.forSource(source, options), options, diagnostics);
    return program == null ? List.of() : List.of(program);
  }
}
