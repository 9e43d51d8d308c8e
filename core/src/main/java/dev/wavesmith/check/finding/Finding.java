package dev.wavesmith.check.finding;

import dev.wavesmith.lift.Place;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong or suspect.
 *
 * @param place the instruction that comes too soon, or else what is at fault
 * @param message what is missing
 * @param related the other instruction of a conflict, or other places that explain it
 * @param advice the cure in words and assembly
 * @param edits the cure as changes at {@code place}; none if it takes more than waits and no-ops
 */
public record Finding(
    Rule rule,
    Severity severity,
    Place place,
    String message,
    List<Related> related,
    @Nullable String advice,
    List<Edit> edits) {

  /** Another place, and what it has to do with the finding. */
  public record Related(Place place, String message) {}

  /** What the assembler said, as a finding. */
  public static Finding of(Diagnostic diagnostic, String input) {
    List<Related> related = new ArrayList<>();
    for (Diagnostic note : diagnostic.notes()) {
      related.add(new Related(Place.of(input, note.span(), ""), note.message()));
    }
    return new Finding(
        ProgramRule.ASSEMBLY.rule(),
        diagnostic.severity(),
        Place.of(input, diagnostic.span(), ""),
        diagnostic.message(),
        related,
        diagnostic.hint(),
        List.of());
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  public boolean is(ProgramRule other) {
    return rule.name().equals(other.rule().name());
  }

  public Finding withAdvice(@Nullable String newAdvice) {
    return new Finding(rule, severity, place, message, related, newAdvice, edits);
  }

  public Finding withRelated(@Nullable Place other, String text) {
    if (other == null) {
      return this;
    }
    List<Related> all = new ArrayList<>(related);
    all.add(new Related(other, text));
    return new Finding(rule, severity, place, message, List.copyOf(all), advice, edits);
  }

  /** This finding with at most that severity, and the reason after its message. */
  public Finding milder(Severity most, String reason) {
    Severity lower = severity.compareTo(most) < 0 ? most : severity;
    String clause = message.endsWith(".") ? message.substring(0, message.length() - 1) : message;
    return new Finding(rule, lower, place, clause + "; " + reason, related, advice, edits);
  }

  /** The finding as a diagnostic, which has places only if the input was assembly. */
  public Diagnostic toDiagnostic() {
    Diagnostic diagnostic = Diagnostic.of(severity, place.span(), headline()).withHint(advice);
    for (Related other : related) {
      diagnostic = diagnostic.withNote(other.place.span(), other.message);
    }
    return diagnostic;
  }

  /** The lines that {@code wavesmith check} prints. */
  public String render(boolean colored) {
    StringBuilder text = new StringBuilder();
    render(Diagnostic.of(severity, null, headline()).withHint(advice), place, colored, text);
    for (Related other : related) {
      render(Diagnostic.note(null, other.message), other.place, colored, text);
    }
    return text.toString();
  }

  private String headline() {
    return is(ProgramRule.ASSEMBLY) ? message : message + " [" + rule.name() + "]";
  }

  private static void render(Diagnostic diagnostic, Place at, boolean colored, StringBuilder out) {
    Span span = at.span();
    String lines = (span == null ? diagnostic : diagnostic.withSpan(span)).render(colored);
    int afterHeadline = lines.indexOf('\n') + 1;
    out.append(span == null ? at + ": " : "").append(lines, 0, afterHeadline);
    if (!at.text().isEmpty() && !at.isStatement()) {
      out.append("    ").append(at.text()).append('\n');
    }
    out.append(lines, afterHeadline, lines.length());
  }
}
