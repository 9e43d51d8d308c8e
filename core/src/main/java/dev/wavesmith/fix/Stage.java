package dev.wavesmith.fix;

import dev.wavesmith.asm.Options;
import dev.wavesmith.fix.text.Patch;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.fix.text.Texts;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Program;
import dev.wavesmith.source.Diagnostics;
import org.jspecify.annotations.Nullable;

/** The text at one point of its mending, and what it assembles to. */
final class Stage {
  final Texts texts;
  final Program program;
  final Scope scope;
  private final Options options;
  private @Nullable Layout layout;
  private @Nullable Distances distances;

  private Stage(Texts texts, Program program, Options options, Scope scope) {
    this.scope = scope;
    this.texts = texts;
    this.program = program;
    this.options = options;
  }

  /** Gives null after adding errors to {@code diagnostics}. */
  static @Nullable Stage of(
      Texts texts, Target target, Options options, Scope scope, Diagnostics diagnostics) {
    Program program = Program.assemble(texts.main(), target, options.withHost(texts), diagnostics);
    return program == null ? null : new Stage(texts, program, options, scope);
  }

  /** The stage after a patch, or null if that does not assemble. */
  @Nullable Stage with(Patch patch, Diagnostics diagnostics) {
    return of(texts.with(patch), program.target(), options, scope, diagnostics);
  }

  boolean mayEdit(Site site) {
    return scope.editsIncludes() || texts.isMain(site);
  }

  Layout layout() {
    layout = layout != null ? layout : new Layout(program);
    return layout;
  }

  Distances distances() {
    distances = distances != null ? distances : new Distances(layout());
    return distances;
  }
}
