package dev.wavesmith.api;

import dev.wavesmith.fix.Mended;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.fix.text.Change;
import dev.wavesmith.job.FixJob;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.util.List;
import java.util.Objects;

/**
 * Adds the waits and no-ops that assembly lacks, as {@code wavesmith fix} does.
 *
 * <pre>{@code
 * Fix fix = Fixer.of(Target.parse("gfx942")).fix(Source.read(Path.of("k.s")));
 * if (fix.isComplete()) {
 *   Files.write(Path.of("mended.s"), fix.toBytes());
 * }
 * }</pre>
 *
 * <p>A fixer writes no file. Each {@code with} method returns a changed copy.
 */
public final class Fixer {
  private final Assembler assembler;
  private final Scope scope;

  private Fixer(Assembler assembler, Scope scope) {
    this.assembler = assembler;
    this.scope = scope;
  }

  /** A fixer for one target. */
  public static Fixer of(Target target) {
    return of(Assembler.of(target));
  }

  /** A fixer that reads sources as this assembler does, with its symbols, includes and limits. */
  public static Fixer of(Assembler assembler) {
    return new Fixer(Objects.requireNonNull(assembler), Scope.USUAL);
  }

  /** Lets {@link #fix} edit included sources too. */
  public Fixer withEditedIncludes(boolean edits) {
    return new Fixer(assembler, new Scope(edits, scope.mendsWarnings()));
  }

  /** Leaves what the checker only warns about. */
  public Fixer withErrorsOnly(boolean only) {
    return new Fixer(assembler, new Scope(scope.editsIncludes(), !only));
  }

  /** Mends a source, and gives its new text. */
  public Fix fix(Source source) {
    Diagnostics diagnostics = new Diagnostics();
    FixJob job = new FixJob(assembler.targets(), assembler.options(diagnostics), scope);
    List<Change> changes = List.of();
    try {
      Mended mended = job.mend(source.asInput());
      changes = mended.changes();
      diagnostics.addAll(mended.diagnostics());
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
    return new Fix(source, changes, Diagnostic.listOf(diagnostics));
  }

  /**
   * Mends a source and all that it includes, and assembles the result to a code object, as {@code
   * wavesmith asm --fix} does. A missing wait or no-op that cannot be added is a failure.
   */
  public Assembly assemble(Source source) {
    return assembler.build(List.of(source), scope, true);
  }
}
