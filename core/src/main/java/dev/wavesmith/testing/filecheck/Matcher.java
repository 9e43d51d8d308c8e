package dev.wavesmith.testing.filecheck;

import dev.wavesmith.testing.filecheck.CheckFileReader.Check;
import dev.wavesmith.testing.filecheck.Options.Switch;
import dev.wavesmith.testing.filecheck.Pattern.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Matches the directives against the input. Labels are found first and cut the input into blocks,
 * so that a failure in one block does not hide those of the next.
 */
final class Matcher {
  private static final int FAILED = -1;

  /** A counted pattern that matches nothing, and so does not move on, would do so every time. */
  private static final int MAX_EMPTY_REPEATS = 1000;

  private final byte[] input;
  private final Options options;
  private final Variables variables;
  private final Reporter reporter;

  Matcher(byte[] input, Options options, Variables variables, Reporter reporter) {
    this.input = input;
    this.options = options;
    this.variables = variables;
    this.reporter = reporter;
  }

  boolean matches(List<Check> checks) {
    boolean passed = true;
    int from = 0;
    for (int first = 0; first < checks.size(); ) {
      int last = first;
      while (last < checks.size() - 1 && checks.get(last).directive().kind() != Kind.LABEL) {
        last++;
      }
      int to = input.length;
      if (checks.get(last).directive().kind() == Kind.LABEL) {
        Attempt label = expect(checks.get(last).directive(), from, to, 1);
        if (label == null) {
          return false;
        }
        to = label.end;
      }
      if (first > 0 && options.has(Switch.ENABLE_VAR_SCOPE)) {
        variables.forgetLocals();
      }
      for (int index = first; index <= last && from != FAILED; index++) {
        from = match(checks.get(index), from, to);
      }
      passed &= from != FAILED;
      from = to;
      first = last + 1;
    }
    return passed;
  }

  /** Returns where the check's match ends. */
  private int match(Check check, int from, int to) {
    List<Directive> nots = new ArrayList<>();
    int gapStart = matchUnordered(check.unordered(), from, to, nots);
    if (gapStart == FAILED) {
      return FAILED;
    }
    Directive directive = check.directive();
    int start = gapStart;
    int end = gapStart;
    for (int repeat = 0, empty = 0;
        repeat < directive.count() && empty < MAX_EMPTY_REPEATS;
        repeat++) {
      Attempt attempt = expect(directive, end, to, repeat + 1);
      if (attempt == null) {
        return FAILED;
      }
      start = repeat == 0 ? attempt.start : start;
      empty = attempt.end == end ? empty + 1 : 0;
      end = attempt.end;
    }
    if (directive.kind().isLineBound()) {
      int breaks = lineBreaks(gapStart, start);
      if (breaks != (directive.kind() == Kind.SAME ? 0 : 1)) {
        reporter.wrongLine(directive, gapStart, start, end, breaks);
        return FAILED;
      }
    }
    return areAbsent(nots, gapStart, start) ? end : FAILED;
  }

  /** Counts the line breaks in a range, where {@code \r\n} and {@code \n\r} are each one. */
  private int lineBreaks(int from, int to) {
    int count = 0;
    for (int offset = from; offset < to; offset++) {
      if (input[offset] == '\n' || input[offset] == '\r') {
        count++;
        if (offset + 1 < to && input[offset] + input[offset + 1] == '\n' + '\r') {
          offset++;
        }
      }
    }
    return count;
  }

  /**
   * Matches each run of DAG directives, and the NOT directives before it. Returns where the last
   * run ends, and leaves the NOT directives after it in {@code nots}.
   */
  private int matchUnordered(List<Directive> directives, int from, int to, List<Directive> nots) {
    int position = from;
    int next = 0;
    while (next < directives.size()) {
      if (directives.get(next).kind() == Kind.NOT) {
        nots.add(directives.get(next++));
        continue;
      }
      Taken taken = new Taken();
      while (next < directives.size() && directives.get(next).kind() == Kind.DAG) {
        if (!matchInAnyOrder(directives.get(next++), position, to, taken)) {
          return FAILED;
        }
      }
      if (!areAbsent(nots, position, taken.start)) {
        return FAILED;
      }
      nots.clear();
      position = taken.end;
    }
    return position;
  }

  /** The parts of the input that a run of DAG directives has matched so far. */
  private static final class Taken {
    /** Ordered by end and then by start, since an empty match may share its end with another. */
    final TreeMap<Long, Attempt> matches = new TreeMap<>();

    int start = Integer.MAX_VALUE;
    int end;

    void add(Attempt match) {
      matches.put(((long) match.end << Integer.SIZE) | match.start, match);
      start = Math.min(start, match.start);
      end = Math.max(end, match.end);
    }

    @Nullable Attempt overlapping(Attempt match) {
      Map.Entry<Long, Attempt> next = matches.ceilingEntry((match.start + 1L) << Integer.SIZE);
      return next != null && next.getValue().start < match.end ? next.getValue() : null;
    }
  }

  private boolean matchInAnyOrder(Directive directive, int from, int to, Taken taken) {
    int position = from;
    while (true) {
      Attempt attempt = search(directive, position, to);
      if (!attempt.found) {
        reporter.missing(directive, attempt, 1);
        return false;
      }
      Attempt earlier = options.has(Switch.ALLOW_DAG_OVERLAP) ? null : taken.overlapping(attempt);
      if (earlier == null) {
        reporter.found(directive, attempt, 1);
        taken.add(attempt);
        return true;
      }
      reporter.discarded(directive, attempt, earlier);
      position = earlier.end;
    }
  }

  private boolean areAbsent(List<Directive> nots, int from, int to) {
    boolean absent = true;
    for (Directive directive : nots) {
      Attempt attempt = search(directive, from, to);
      if (attempt.found) {
        reporter.found(directive, attempt, 1);
      } else {
        reporter.missing(directive, attempt, 1);
      }
      absent &= !attempt.found && attempt.problems.isEmpty();
    }
    return absent;
  }

  private @Nullable Attempt expect(Directive directive, int from, int to, int repeat) {
    Attempt attempt = search(directive, from, to);
    if (!attempt.found) {
      reporter.missing(directive, attempt, repeat);
      return null;
    }
    reporter.found(directive, attempt, repeat);
    return attempt;
  }

  private Attempt search(Directive directive, int from, int to) {
    Attempt attempt =
        directive.pattern().find(input, directive.kind() == Kind.END ? to : from, to, variables);
    if (attempt.found && directive.kind() == Kind.EMPTY) {
      // The pattern takes in the line break before the empty line.
      attempt.start++;
    }
    return attempt;
  }
}
