package dev.wavesmith.api;

import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.fix.Mended;
import dev.wavesmith.fix.Mender;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostics;
import java.util.List;
import java.util.Objects;

/**
 * Adds the waits and no-ops that assembly lacks, as {@code wavesmith fix} does. It writes no file.
 * Each {@code with} method returns a changed copy.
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
    Mended mended =
        Mender.mend(
            fileOf(source), assembler.target().internal, assembler.options(diagnostics), scope);
    diagnostics.addAll(mended.diagnostics());
    return new Fix(source, mended.changes(), Diagnostic.listOf(diagnostics));
  }

  /**
   * Mends a source and all that it includes, and assembles the result to a code object, as {@code
   * wavesmith asm --fix} does. A missing wait or no-op that cannot be added is a failure.
   */
  public Assembly assemble(Source source) {
    Diagnostics diagnostics = new Diagnostics();
    Options options = assembler.options(diagnostics);
    ObjectFile object =
        Mender.assemble(
            fileOf(source),
            assembler.target().internal,
            options,
            scope.mendsWarnings(),
            diagnostics);
    return Assembler.result(
        object == null || diagnostics.hasErrors()
            ? null
            : Linker.link(List.of(object), options.limits(), diagnostics),
        diagnostics);
  }

  private static Host.File fileOf(Source source) {
    return new Host.File(source.name(), source.bytes);
  }
}
