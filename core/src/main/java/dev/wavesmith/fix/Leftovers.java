package dev.wavesmith.fix;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.check.launch.LaunchRule;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.lift.Place;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Severity;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Words what is still wrong after mending, once for each statement and rule. */
final class Leftovers {
  private static final int WARNINGS_PER_RULE = 5;

  private final Stage stage;
  private final List<Finding> findings;
  private final IdentityHashMap<Finding, String> reasons;

  Leftovers(Stage stage, List<Finding> findings, IdentityHashMap<Finding, String> reasons) {
    this.stage = stage;
    this.findings = findings;
    this.reasons = reasons;
  }

  /** Whether a finding is about neither a wait nor a hazard, so that mending does not change it. */
  static boolean isAboutProgram(Finding finding) {
    return Arrays.stream(ProgramRule.values()).anyMatch(finding::is)
        || Arrays.stream(LaunchRule.values()).anyMatch(rule -> rule.rule().equals(finding.rule()));
  }

  List<Diagnostic> inResult() {
    return describe(findings, Place::span);
  }

  /** The same at the places of the input, of which {@code first} are the findings. */
  List<Diagnostic> inInput(List<Finding> first) {
    List<Finding> ofProgram = first.stream().filter(Leftovers::isAboutProgram).toList();
    List<Finding> ofTiming = findings.stream().filter(each -> !isAboutProgram(each)).toList();
    List<Diagnostic> all = describe(ofProgram, Place::span);
    all.addAll(describe(ofTiming, this::spanInInput));
    return all;
  }

  private @Nullable Span spanInInput(Place place) {
    Item item = stage.layout().at(place);
    Span span = place.span();
    if (item == null || span == null) {
      return span;
    }
    Span start = item.inInput.start;
    int end = start.start() + span.end() - span.start();
    return start.source().span(start.start(), Math.min(end, start.source().lineEnd(start.start())));
  }

  private List<Diagnostic> describe(List<Finding> some, Function<Place, @Nullable Span> spanOf) {
    List<Diagnostic> all = new ArrayList<>();
    Map<String, Integer> warnings = new TreeMap<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Finding finding : some) {
      if (!isAboutProgram(finding)
          && !finding.isError()
          && (finding.severity() == Severity.NOTE || !stage.scope.mendsWarnings())) {
        continue;
      }
      Span span = spanOf.apply(finding.place());
      if (span != null && !seen.add(List.of(Site.written(span), finding.rule().name()))) {
        continue;
      }
      if (!finding.isError()
          && warnings.merge(finding.rule().name(), 1, Integer::sum) > WARNINGS_PER_RULE) {
        continue;
      }
      String headline = finding.toDiagnostic().message();
      String reason = reasons.getOrDefault(finding, "it takes more than waits and no-ops");
      Diagnostic diagnostic = Diagnostic.of(finding.severity(), span, headline);
      if (isAboutProgram(finding)) {
        diagnostic = diagnostic.withHint(finding.advice());
      } else {
        diagnostic = diagnostic.withHint("not mended, since " + reason + "; " + finding.advice());
      }
      for (Finding.Related related : finding.related()) {
        diagnostic = diagnostic.withNote(spanOf.apply(related.place()), related.message());
      }
      all.add(diagnostic);
    }
    warnings.forEach(
        (rule, count) -> {
          if (count > WARNINGS_PER_RULE) {
            all.add(
                Diagnostic.note(
                    null,
                    (count - WARNINGS_PER_RULE)
                        + " more of ["
                        + rule
                        + "] are left; check --all lists them"));
          }
        });
    return all;
  }
}
