package dev.wavesmith.testing.filecheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.testing.regex.Sequence;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a directive looks for. */
record Pattern(List<Piece> pieces, boolean ignoreCase) {
  /** A substitution's source text and the value that it had in one search. */
  record Value(String name, String text) {}

  /** The part of the input that a search gave to a variable. */
  record Capture(String name, int start, int end) {}

  /** The outcome of one search. The range is that of the match, or of the search if it failed. */
  static final class Attempt {
    final List<Value> values = new ArrayList<>();
    final List<Capture> captures = new ArrayList<>();

    /** Why the pattern could not be looked for at all. */
    final List<Diagnostic> problems = new ArrayList<>();

    boolean found;
    int start;
    int end;
  }

  /** Searches a range of the input, and on a match gives the defined variables their values. */
  Attempt find(byte[] input, int from, int to, Variables variables) {
    Attempt attempt = new Attempt();
    attempt.start = from;
    attempt.end = to;
    Sequence sequence = new Sequence(ignoreCase);
    int[] groups = new int[pieces.size()];
    for (int index = 0; index < groups.length; index++) {
      if (pieces.get(index) instanceof Piece.Group group) {
        groups[index] = sequence.open();
        append(group.body(), sequence, variables, attempt);
        sequence.close(groups[index]);
      } else {
        append(pieces.get(index), sequence, variables, attempt);
      }
    }
    int[] marks = attempt.problems.isEmpty() ? sequence.find(input, from, to) : null;
    if (marks == null) {
      return attempt;
    }
    attempt.found = true;
    attempt.start = marks[0];
    attempt.end = marks[1];
    for (int index = 0; index < groups.length; index++) {
      if (pieces.get(index) instanceof Piece.Group group && group.name() != null) {
        Capture capture =
            new Capture(group.name(), marks[2 * groups[index]], marks[2 * groups[index] + 1]);
        attempt.captures.removeIf(earlier -> earlier.name.equals(capture.name));
        attempt.captures.add(capture);
        define(capture, group.format(), input, variables);
      }
    }
    return attempt;
  }

  private static void define(
      Capture capture, @Nullable NumberFormat format, byte[] input, Variables variables) {
    String text = new String(input, capture.start, capture.end - capture.start, ISO_8859_1);
    if (format == null) {
      variables.strings(capture.name).put(capture.name, text);
    } else {
      variables.numbers(capture.name).put(capture.name, format.read(text));
    }
  }

  private static void append(Piece piece, Sequence sequence, Variables variables, Attempt attempt) {
    if (piece instanceof Piece.Text text) {
      sequence.literal(text.text());
    } else if (piece instanceof Piece.Wildcard wildcard) {
      sequence.append(wildcard.regex());
    } else if (piece instanceof Piece.BackReference reference) {
      sequence.backReference(reference.group());
    } else if (piece instanceof Piece.Substitution substitution) {
      String name = substitution.span().text();
      String value = valueOf(substitution, name, variables, attempt.problems);
      if (value != null) {
        sequence.literal(value);
        attempt.values.add(new Value(name, value));
      }
    }
  }

  private static @Nullable String valueOf(
      Piece.Substitution substitution,
      String name,
      Variables variables,
      List<Diagnostic> problems) {
    if (substitution.expression() == null) {
      String value = variables.strings(name).get(name);
      if (value == null) {
        problems.add(Expression.undefined(substitution.span()));
      }
      return value;
    }
    int known = problems.size();
    BigInteger number = substitution.expression().evaluate(variables, problems);
    String value = number == null ? null : substitution.format().write(number);
    if (value == null && problems.size() == known) {
      problems.add(
          Diagnostic.error(
              substitution.span(),
              "unable to substitute variable or numeric expression: overflow error"));
    }
    return value;
  }

  /** Whether the pattern substitutes anything or defines a string, which a label may not. */
  boolean usesVariables() {
    for (Piece piece : pieces) {
      if (piece instanceof Piece.Substitution
          || (piece instanceof Piece.Group group
              && (group.body() instanceof Piece.Substitution
                  || (group.name() != null && group.format() == null)))) {
        return true;
      }
    }
    return false;
  }

  /** The text to compare the input with when guessing what was meant: the pattern as one regex. */
  String example() {
    if (pieces.size() == 1 && pieces.get(0) instanceof Piece.Text text) {
      return text.text();
    }
    StringBuilder example = new StringBuilder();
    for (Piece piece : pieces) {
      spell(piece, example);
    }
    return example.toString();
  }

  private static void spell(Piece piece, StringBuilder out) {
    if (piece instanceof Piece.Text text) {
      for (int index = 0; index < text.text().length(); index++) {
        char character = text.text().charAt(index);
        out.append("()^$|*+?.[]\\{}".indexOf(character) >= 0 ? "\\" : "").append(character);
      }
    } else if (piece instanceof Piece.Wildcard wildcard) {
      out.append(wildcard.regex().text());
    } else if (piece instanceof Piece.BackReference reference) {
      out.append('\\').append(reference.group());
    } else if (piece instanceof Piece.Group group) {
      spell(group.body(), out.append('('));
      out.append(')');
    }
  }
}
