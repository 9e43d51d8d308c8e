package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.source.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Prints findings for a reader, and keeps repeats from burying the rest: a statement in a macro is
 * shown once, and of the warnings and notes of one rule only the first few are.
 */
public final class TextReport {
  private static final int SHOWN_PER_RULE = 5;

  private TextReport() {}

  /** The text. With {@code showsAll}, nothing is left out. */
  public static String of(List<Finding> findings, boolean showsAll, boolean colored) {
    StringBuilder text = new StringBuilder();
    Set<String> statements = new HashSet<>();
    Map<String, Integer> shown = new HashMap<>();
    Map<String, Integer> hidden = new TreeMap<>();
    for (Finding finding : findings) {
      String kind = finding.severity().label() + " of [" + finding.rule().name() + "]";
      if (showsAll
          || (isNew(finding, statements)
              && (isAlwaysShown(finding) || count(kind, shown) <= SHOWN_PER_RULE))) {
        text.append(finding.render(colored));
      } else {
        count(kind, hidden);
      }
    }
    for (Map.Entry<String, Integer> kind : hidden.entrySet()) {
      String what = kind.getValue() == 1 ? kind.getKey() : kind.getKey().replace(" of ", "s of ");
      text.append("... and ")
          .append(kind.getValue())
          .append(" more ")
          .append(what)
          .append("; --all shows everything\n");
    }
    return text.toString();
  }

  private static boolean isNew(Finding finding, Set<String> statements) {
    Span span = finding.place().start();
    return span == null
        || !span.source().isExpansion()
        || finding.is(ProgramRule.ASSEMBLY)
        || statements.add(
            finding.place() + finding.rule().name() + finding.severity() + finding.advice());
  }

  private static boolean isAlwaysShown(Finding finding) {
    return finding.isError()
        || finding.is(ProgramRule.REDUNDANT_WAIT)
        || finding.is(ProgramRule.REDUNDANT_NOP);
  }

  private static int count(String kind, Map<String, Integer> counts) {
    int count = counts.getOrDefault(kind, 0) + 1;
    counts.put(kind, count);
    return count;
  }
}
