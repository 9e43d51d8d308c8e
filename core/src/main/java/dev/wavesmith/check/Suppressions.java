package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.lift.Place;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Drops the findings that a comment such as {@code // wavesmith-ignore: read-in-flight} names. It
 * counts on the finding's own line, and on each macro call or include that led there.
 */
final class Suppressions {
  private static final String MARK = "wavesmith-ignore:";

  private Suppressions() {}

  static List<Finding> apply(List<Finding> findings) {
    List<Finding> kept = new ArrayList<>();
    Set<String> warned = new HashSet<>();
    for (Finding finding : findings) {
      boolean isSuppressed = false;
      List<Finding> typos = new ArrayList<>();
      for (Span at = finding.place().start(); at != null; at = at.source().origin()) {
        Span written = at.original();
        for (String name : namesOnLine(written)) {
          isSuppressed |= name.equals(finding.rule().name());
          if (!name.equals(finding.rule().name())
              && warned.add(written.source() + ":" + written.line() + name)) {
            noteIfUnknown(name, Place.of(finding.place().input(), written, ""), typos);
          }
        }
      }
      if (!isSuppressed) {
        kept.add(finding);
      }
      kept.addAll(typos);
    }
    return kept;
  }

  /** The names after the mark, parted by commas. Any other text ends them. */
  private static List<String> namesOnLine(Span span) {
    String rest = span.source().text(span.start(), span.source().lineEnd(span.start()));
    int mark = rest.indexOf(MARK);
    if (mark < 0) {
      return List.of();
    }
    List<String> names = new ArrayList<>();
    for (String item : rest.substring(mark + MARK.length()).split(",", -1)) {
      String[] words = item.strip().split("[\\s*]+", -1);
      names.add(words[0]);
      if (words.length > 1) {
        break;
      }
    }
    return names;
  }

  private static void noteIfUnknown(String name, Place place, List<Finding> into) {
    List<String> known = AllRules.names();
    if (!known.contains(name)) {
      Finding finding =
          ProgramRule.UNKNOWN_SUPPRESSION.at(place, "there is no rule '" + name + "'");
      String nearest = Spelling.nearest(name, known);
      into.add(nearest == null ? finding : finding.withAdvice("did you mean " + nearest + "?"));
    }
  }
}
