package dev.wavesmith.api;

import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A message about the input. A place in a macro is given as the place in the macro's body. */
public final class Diagnostic {
  /** How serious a diagnostic is. Only an error fails a run. */
  public enum Severity {
    /** The input is wrong. */
    ERROR,
    /** The input is suspect. */
    WARNING,
    /** Information, such as the text of a {@code .print}. */
    NOTE
  }

  /**
   * A place in a source.
   *
   * @param source the source's name
   * @param line counted from 1
   * @param column in bytes, counted from 1
   */
  public record Location(String source, int line, int column) {}

  private final dev.wavesmith.source.Diagnostic internal;

  Diagnostic(dev.wavesmith.source.Diagnostic internal) {
    this.internal = internal;
  }

  static List<Diagnostic> listOf(Diagnostics diagnostics) {
    List<Diagnostic> all = new ArrayList<>();
    for (dev.wavesmith.source.Diagnostic diagnostic : diagnostics.all()) {
      all.add(new Diagnostic(diagnostic));
    }
    return all;
  }

  /** How serious this is. */
  public Severity severity() {
    return severityOf(internal.severity());
  }

  static Severity severityOf(dev.wavesmith.source.Severity severity) {
    return switch (severity) {
      case ERROR -> Severity.ERROR;
      case WARNING -> Severity.WARNING;
      case REMARK, NOTE -> Severity.NOTE;
    };
  }

  /** The place, unless the message is about the input as a whole. */
  public Optional<Location> location() {
    return locationOf(internal.span());
  }

  static Optional<Location> locationOf(@Nullable Span place) {
    return Optional.ofNullable(place)
        .map(Span::original)
        .map(span -> new Location(span.source().name(), span.line(), span.column()));
  }

  /** The headline: what is wrong. */
  public String message() {
    return internal.message();
  }

  /** What to try. */
  public Optional<String> hint() {
    return Optional.ofNullable(internal.hint());
  }

  /** The lines that the commands print: headline, source line, hint and chain of macro calls. */
  public String render() {
    return internal.render();
  }

  @Override
  public String toString() {
    return render();
  }
}
