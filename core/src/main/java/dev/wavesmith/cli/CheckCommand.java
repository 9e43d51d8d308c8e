package dev.wavesmith.cli;

import dev.wavesmith.asm.Options;
import dev.wavesmith.check.AllRules;
import dev.wavesmith.check.TextReport;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.check.report.JsonReport;
import dev.wavesmith.check.report.SarifReport;
import dev.wavesmith.job.CheckJob;
import dev.wavesmith.source.Spelling;
import dev.wavesmith.tool.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code wavesmith check}: missing waits, hazards and wrong descriptors. */
final class CheckCommand extends Command {
  CheckCommand() {
    super(Kind.NATIVE, "check", "IN...", "Find missing waits, hazards and wrong descriptors");
  }

  @Override
  void declare(Flags flags) {
    AssemblerFlags.declare(flags)
        .value("format", "text|json|sarif", "Print JSON or SARIF to standard output, not text")
        .flag("redundant", "Also list waits and no-ops that are not needed")
        .value("ignore", "RULE,...", "Leave out the findings of these rules")
        .flag("all", "Print every repeat of a warning, a note or a macro's finding");
  }

  @Override
  String examples() {
    return """
        wavesmith check saxpy.s
        wavesmith check -mcpu=gfx942 libkernels.so            # one GPU's code in a host library
        """;
  }

  @Override
  int execute(Arguments arguments, Invocation invocation) throws IOException {
    if (arguments.files().isEmpty()) {
      throw new UsageError("no input files");
    }
    Options options = AssemblerFlags.strict(arguments, invocation);
    String format = arguments.choice("format", "text", "json", "sarif");
    CheckJob job =
        new CheckJob(
            new AssemblerFlags(arguments),
            options,
            arguments.isOn("redundant"),
            ignoredRules(arguments));
    List<Finding> findings = new ArrayList<>();
    for (String file : arguments.files()) {
      findings.addAll(job.check(read(file, options.limits(), invocation)));
    }
    switch (format) {
      case "json" -> JsonReport.write(findings, invocation.out());
      case "sarif" -> SarifReport.write(findings, arguments.files(), invocation.out());
      default ->
          invocation.printError(
              TextReport.of(findings, arguments.isOn("all"), invocation.colored()));
    }
    for (Finding finding : findings) {
      if (finding.isError()) {
        return FAILURE;
      }
    }
    return SUCCESS;
  }

  private static List<String> ignoredRules(Arguments arguments) {
    List<String> names = arguments.commaSeparated("ignore");
    for (String name : names) {
      if (name.equals(ProgramRule.ASSEMBLY.rule().name())) {
        throw new UsageError("what does not assemble cannot be checked, so it cannot be ignored");
      } else if (!AllRules.names().contains(name)) {
        String nearest = Spelling.nearest(name, AllRules.names());
        throw new UsageError(
            "there is no rule '"
                + name
                + "'"
                + (nearest == null ? "" : "; did you mean " + nearest + "?"));
      }
    }
    return names;
  }
}
