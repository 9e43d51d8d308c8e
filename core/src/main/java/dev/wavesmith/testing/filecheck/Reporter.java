package dev.wavesmith.testing.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.OddCharacters;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import dev.wavesmith.testing.filecheck.Annotation.Outcome;
import dev.wavesmith.testing.filecheck.Options.Switch;
import dev.wavesmith.testing.filecheck.Pattern.Attempt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the outcome of each search into messages and annotations. An error gets both. What the
 * verbose flags add goes to the dump if there may be one, and to the messages otherwise.
 */
final class Reporter {
  final List<Annotation> annotations = new ArrayList<>();

  private final Source input;
  private final Options options;
  private final TextBuffer out;
  private final boolean tracesInMessages;

  Reporter(Source input, Options options, TextBuffer out) {
    this.input = input;
    this.options = options;
    this.out = out;
    this.tracesInMessages = options.dump() == Options.Dump.NEVER;
  }

  void found(Directive directive, Attempt match, int repeat) {
    boolean error = directive.kind() == Kind.NOT;
    if (error || options.has(directive.kind() == Kind.END ? Switch.VERY_VERBOSE : Switch.VERBOSE)) {
      describeMatch(directive, match, repeat, error ? Outcome.EXCLUDED : Outcome.FOUND);
    }
  }

  private void describeMatch(Directive directive, Attempt match, int repeat, Outcome outcome) {
    boolean error = outcome.belongsToError();
    boolean printed = error || tracesInMessages;
    annotations.add(new Annotation(directive, outcome, match.start, match.end, null));
    if (printed) {
      headline(directive, error, "found", repeat);
      note(input.span(match.start, match.end), "found here");
    }
    describeValues(directive, match, outcome, printed);
    for (Pattern.Capture capture : match.captures) {
      String text = "captured var \"" + capture.name() + "\"";
      remark(new Annotation(directive, outcome, capture.start(), capture.end(), text), printed);
    }
  }

  void discarded(Directive directive, Attempt match, Attempt earlier) {
    if (options.has(Switch.VERY_VERBOSE)) {
      describeMatch(directive, match, 1, Outcome.DISCARDED);
      if (tracesInMessages) {
        note(
            input.span(earlier.start, earlier.end),
            "match discarded, overlaps earlier DAG match here");
      }
    }
  }

  void missing(Directive directive, Attempt search, int repeat) {
    boolean expected = directive.kind() != Kind.NOT;
    boolean invalid = !search.problems.isEmpty();
    Outcome outcome =
        invalid ? Outcome.INVALID : expected ? Outcome.MISSING : Outcome.RIGHTLY_ABSENT;
    if (!outcome.belongsToError() && !options.has(Switch.VERY_VERBOSE)) {
      return;
    }
    boolean printed = outcome.belongsToError() || tracesInMessages;
    annotations.add(new Annotation(directive, outcome, search.start, search.end, null));
    for (Diagnostic problem : search.problems) {
      printProblem(problem, options, out);
      annotations.add(
          new Annotation(directive, outcome, search.start, search.start, problem.message()));
    }
    if (printed && !invalid) {
      headline(directive, expected, "not found", repeat);
      if (expected && options.has(Switch.HINTS)) {
        hintAtLookalike(directive);
      }
      note(input.at(search.start), "scanning from here");
    }
    describeValues(directive, search, outcome, printed);
    if (expected) {
      int guess =
          NearestMatch.find(directive.pattern().example(), input.text(), search.start, search.end);
      if (guess > search.start) {
        annotations.add(new Annotation(directive, Outcome.GUESS, guess, guess, null));
        note(input.at(guess), "possible intended match here");
      }
    }
  }

  private void hintAtLookalike(Directive directive) {
    String pattern = new String(directive.pattern().example().getBytes(ISO_8859_1), UTF_8);
    String odd = OddCharacters.describeLookalike(pattern);
    if (odd != null) {
      out.append("hint: the pattern has " + odd + "\n");
    }
  }

  /**
   * Reports a match that comes {@code breaks} lines after the one that ended at {@code previous}.
   */
  void wrongLine(Directive directive, int previous, int start, int end, int breaks) {
    String problem =
        directive.kind() == Kind.SAME
            ? "is not on the same line as the previous match"
            : breaks == 0
                ? "is on the same line as previous match"
                : "is not on the line after the previous match";
    String name = directive.name().replace("{LITERAL}", "");
    print(Diagnostic.error(directive.place(), name + ": " + problem));
    note(input.at(start), "'next' match was here");
    note(input.at(previous), "previous match ended here");
    if (directive.kind() != Kind.SAME && breaks > 1) {
      note(input.at(input.lineEnd(previous) + 1), "non-matching line after previous match is here");
    }
    if (!options.has(Switch.VERBOSE)) {
      annotations.add(new Annotation(directive, Outcome.WRONG_LINE, start, end, null));
    }
    for (int index = annotations.size() - 1;
        index >= 0 && annotations.get(index).directive().place().equals(directive.place());
        index--) {
      annotations.set(index, annotations.get(index).with(Outcome.WRONG_LINE));
    }
  }

  /** Prints what is wrong with a pattern or an option, with a caret at its start only. */
  static void printProblem(Diagnostic problem, Options options, TextBuffer out) {
    Span span = problem.span();
    Diagnostic shown = span == null ? problem : problem.withSpan(span.source().at(span.start()));
    shown.appendAsLlvm(out, span != null && options.has(Switch.COLOR));
  }

  private void headline(Directive directive, boolean error, String verdict, int repeat) {
    String text =
        directive.name()
            + (directive.kind() == Kind.NOT ? ": excluded" : ": expected")
            + " string "
            + verdict
            + " in input"
            + (directive.count() > 1 ? " (" + repeat + " out of " + directive.count() + ")" : "");
    print(Diagnostic.of(error ? Severity.ERROR : Severity.REMARK, directive.place(), text));
  }

  private void describeValues(
      Directive directive, Attempt attempt, Outcome outcome, boolean printed) {
    for (Pattern.Value value : attempt.values) {
      String text = "with \"" + escaped(value.name()) + "\" equal to " + quoted(value.text());
      remark(new Annotation(directive, outcome, attempt.start, attempt.start, text), printed);
    }
  }

  private void remark(Annotation annotation, boolean printed) {
    annotations.add(annotation);
    if (printed) {
      note(input.span(annotation.start(), annotation.end()), String.valueOf(annotation.note()));
    }
  }

  /** A value is escaped only if it must be, so that a path's backslashes stay readable. */
  private static String quoted(String value) {
    for (int index = 0; index < value.length(); index++) {
      char character = value.charAt(index);
      if (!isPrintable(character) || character == '"') {
        return "\"" + escaped(value) + "\" (escaped value)";
      }
    }
    return "\"" + value + "\"";
  }

  private static String escaped(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      int named = "\\\"\t\n".indexOf(character);
      if (named >= 0) {
        escaped.append('\\').append("\\\"tn".charAt(named));
      } else if (isPrintable(character)) {
        escaped.append(character);
      } else {
        escaped.append("\\%03o".formatted((int) character));
      }
    }
    return escaped.toString();
  }

  private static boolean isPrintable(char character) {
    return character >= ' ' && character <= '~';
  }

  private void note(@Nullable Span place, String text) {
    print(Diagnostic.note(place, text));
  }

  private void print(Diagnostic diagnostic) {
    diagnostic.appendAsLlvm(out, options.has(Switch.COLOR));
  }
}
