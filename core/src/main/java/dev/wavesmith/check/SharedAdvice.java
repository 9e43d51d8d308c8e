package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.lift.Code;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.source.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Drops the advice to remove or weaken a statement unless all its expansions have it. The author
 * can only edit the body of a macro, which would take the wait from the calls that need it.
 */
final class SharedAdvice {
  private record Written(String file, int start) {
    static Written of(Span span) {
      Span original = span.original();
      return new Written(original.source().name(), original.start());
    }
  }

  private record Advice(Written statement, @Nullable String text) {}

  private SharedAdvice() {}

  static void keepUnanimous(List<Finding> findings, Program program) {
    Map<Advice, Integer> votes = new HashMap<>();
    for (Finding finding : findings) {
      Advice advice = adviceOf(finding);
      if (advice != null) {
        votes.merge(advice, 1, Integer::sum);
      }
    }
    Map<Written, Integer> expansions = votes.isEmpty() ? Map.of() : countExpansions(program);
    findings.removeIf(
        finding -> {
          Advice advice = adviceOf(finding);
          return advice != null
              && !Objects.equals(votes.get(advice), expansions.get(advice.statement));
        });
  }

  private static @Nullable Advice adviceOf(Finding finding) {
    boolean isOfNeedless =
        finding.is(ProgramRule.REDUNDANT_WAIT) || finding.is(ProgramRule.REDUNDANT_NOP);
    Span start = isOfNeedless && finding.place().isStatement() ? finding.place().start() : null;
    return start == null ? null : new Advice(Written.of(start), finding.advice());
  }

  private static Map<Written, Integer> countExpansions(Program program) {
    Set<Code> sections = new HashSet<>();
    for (Routine routine : program.routines()) {
      sections.add(routine.code());
    }
    Map<Written, Integer> counts = new HashMap<>();
    for (Code code : sections) {
      for (int at = 0; at < code.section().size(); at += Integer.BYTES) {
        SourceMap.Statement statement = code.statementAt(at);
        if (statement != null && statement.address() == at) {
          counts.merge(Written.of(statement.source().at(statement.start())), 1, Integer::sum);
        }
      }
    }
    return counts;
  }
}
