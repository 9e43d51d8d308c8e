package dev.wavesmith.api;

import dev.wavesmith.check.Checks;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Programs;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Finds missing waits, hazards and wrong descriptors, as {@code wavesmith check} does. Each {@code
 * with} method returns a changed copy.
 */
public final class Checker {
  private final Assembler assembler;
  private final Checks checks;

  private Checker(Assembler assembler, Checks checks) {
    this.assembler = assembler;
    this.checks = checks;
  }

  /** A checker for one target. */
  public static Checker of(Target target) {
    return of(Assembler.of(target));
  }

  /** A checker that reads sources as this assembler does, with its symbols, includes and limits. */
  public static Checker of(Assembler assembler) {
    return new Checker(Objects.requireNonNull(assembler), Checks.USUAL);
  }

  /** Also lists the waits and no-ops that are not needed, as notes. */
  public Checker withRedundant(boolean lists) {
    return new Checker(assembler, new Checks(lists, false));
  }

  /** Checks assembly. What the assembler says about it has the rule {@code assembly}. */
  public Report check(Source source) {
    Diagnostics printed = new Diagnostics();
    List<dev.wavesmith.check.finding.Finding> found =
        checks
            .of(source.internal, assembler.target().internal, assembler.options(printed))
            .findings();
    return report(printed, source.name(), found);
  }

  /**
   * Checks an object, a code object, or the code objects for the target in a bundle or a library.
   *
   * @param name what the findings call the file
   */
  public Report check(String name, byte[] file) {
    Diagnostics diagnostics = new Diagnostics();
    Limits limits = assembler.options(diagnostics).limits();
    List<dev.wavesmith.check.finding.Finding> found = new ArrayList<>();
    try {
      for (Program program : Programs.in(name, file.clone(), assembler.target().internal, limits)) {
        found.addAll(checks.of(program));
      }
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    return report(diagnostics, name, found);
  }

  private static Report report(
      Diagnostics first, String name, List<dev.wavesmith.check.finding.Finding> found) {
    List<Finding> findings = new ArrayList<>();
    for (dev.wavesmith.source.Diagnostic diagnostic : first.all()) {
      findings.add(new Finding(dev.wavesmith.check.finding.Finding.of(diagnostic, name)));
    }
    for (dev.wavesmith.check.finding.Finding finding : found) {
      findings.add(new Finding(finding));
    }
    return new Report(findings);
  }
}
