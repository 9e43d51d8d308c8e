package dev.wavesmith.api;

import dev.wavesmith.job.CheckJob;
import dev.wavesmith.job.Input;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Finds missing waits, hazards and wrong descriptors, as {@code wavesmith check} does.
 *
 * <pre>{@code
 * Report report = Checker.of(Target.parse("gfx942")).check(Source.read(Path.of("k.s")));
 * report.findings().forEach(finding -> System.err.print(finding.render()));
 * }</pre>
 *
 * <p>Each {@code with} method returns a changed copy.
 */
public final class Checker {
  private final Assembler assembler;
  private final boolean listsRedundant;

  private Checker(Assembler assembler, boolean listsRedundant) {
    this.assembler = assembler;
    this.listsRedundant = listsRedundant;
  }

  /** A checker for one target. */
  public static Checker of(Target target) {
    return of(Assembler.of(target));
  }

  /** A checker that reads sources as this assembler does, with its symbols, includes and limits. */
  public static Checker of(Assembler assembler) {
    return new Checker(Objects.requireNonNull(assembler), false);
  }

  /** Also lists the waits and no-ops that are not needed, as notes. */
  public Checker withRedundant(boolean lists) {
    return new Checker(assembler, lists);
  }

  /** Checks assembly. What the assembler says about it has the rule {@code assembly}. */
  public Report check(Source source) {
    return check(source.asInput());
  }

  /**
   * Checks an object, a code object, or the code objects for the target in a bundle or a library.
   *
   * @param name what the findings call the file
   */
  public Report check(String name, byte[] file) {
    return check(new Input(name, file.clone(), true));
  }

  /** Checks an object or a code object. */
  public Report check(CodeObject codeObject) {
    return check(codeObject.asInput());
  }

  private Report check(Input input) {
    Diagnostics diagnostics = new Diagnostics();
    CheckJob job =
        new CheckJob(
            assembler.targets(), assembler.options(diagnostics), listsRedundant, List.of());
    List<dev.wavesmith.check.finding.Finding> found = List.of();
    try {
      found = job.check(input);
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    List<Finding> findings = new ArrayList<>();
    for (dev.wavesmith.source.Diagnostic diagnostic : diagnostics.all()) {
      findings.add(new Finding(dev.wavesmith.check.finding.Finding.of(diagnostic, input.name())));
    }
    for (dev.wavesmith.check.finding.Finding finding : found) {
      findings.add(new Finding(finding));
    }
    return new Report(findings);
  }
}
