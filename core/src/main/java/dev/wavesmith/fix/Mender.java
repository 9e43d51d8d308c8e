package dev.wavesmith.fix;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.fix.text.Patch;
import dev.wavesmith.fix.text.Site;
import dev.wavesmith.fix.text.Texts;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Mends a source in rounds. Each checks the text, makes one kind of repair, and assembles the
 * result, until the checker finds nothing that can be mended. So the last word on the result is
 * always the checker's, and a second run has nothing to do.
 */
public final class Mender {
  /** Far more than are needed: there are four kinds of repair, and a cure seldom needs a cure. */
  private static final int MAX_ROUNDS = 24;

  /** How often to search for the repair that breaks the assembly, before all are given up. */
  private static final int MAX_SEARCHES = 8;

  private final List<Finding> inInput;
  private Stage stage;
  private List<Finding> findings;
  private Map<Site, String> refused = new HashMap<>();
  private int searches;
  private int added;
  private int changed;

  private Mender(Stage first) {
    stage = first;
    findings = inInput = first.scope.checks().of(first.program);
  }

  /** Mends a file, and as the scope says, the files that it includes. Nothing is written. */
  public static Mended mend(Host.File file, Target target, Options options, Scope scope) {
    Diagnostics said = new Diagnostics();
    Stage first = Stage.of(Texts.of(file, options.host()), target, options, scope, said);
    if (first == null) {
      return new Mended(List.of(), 0, 0, said.all(), said.all());
    }
    Mender mender = new Mender(first);
    Leftovers left = mender.run();
    List<Diagnostic> inInput = new ArrayList<>(said.all());
    List<Diagnostic> inResult = new ArrayList<>(said.all());
    inInput.addAll(left.inInput(mender.inInput));
    inResult.addAll(left.inResult());
    return new Mended(
        mender.stage.texts.changes(), mender.added, mender.changed, inInput, inResult);
  }

  /**
   * Assembles a file as if it, its includes and each expansion of a macro had been mended, or
   * returns null after adding errors to {@code diagnostics}. Faults other than waits and hazards
   * are warnings: they were not asked about.
   */
  public static @Nullable ObjectFile assemble(
      Host.File file,
      Target target,
      Options options,
      boolean mendsWarnings,
      Diagnostics diagnostics) {
    Stage first =
        Stage.of(
            Texts.of(file, options.host()).editingExpansions(),
            target,
            options,
            new Scope(true, mendsWarnings),
            diagnostics);
    if (first == null) {
      return null;
    }
    Mender mender = new Mender(first);
    Leftovers left = mender.run();
    List<Finding> others = mender.inInput.stream().map(Mender::asWarning).toList();
    diagnostics.addAll(left.inInput(others));
    Texts texts = mender.stage.texts.with(new Patch(List.of()));
    return Assembly.toObject(texts.main(), target, options.withHost(texts), new Diagnostics());
  }

  private static Finding asWarning(Finding finding) {
    return finding.isError() && Leftovers.isAboutProgram(finding)
        ? new Finding(
            finding.rule(),
            Severity.WARNING,
            finding.place(),
            finding.message(),
            finding.related(),
            finding.advice(),
            finding.edits())
        : finding;
  }

  private Leftovers run() {
    for (int rounds = 0; ; ) {
      Plan plan = new Plan(stage, findings, refused);
      List<Repair> repairs = List.of();
      try {
        repairs = plan.next();
        if (repairs.isEmpty()) {
          return new Leftovers(stage, findings, plan.left);
        }
        if (rounds == MAX_ROUNDS) {
          throw new Refusal("each cure calls for another", repairs);
        }
        accept(Revision.of(stage, repairs), repairs);
        rounds++;
      } catch (Refusal refusal) {
        Refusal precise = refusal.reasons.isEmpty() ? search(repairs, refusal) : refusal;
        precise.reasons.forEach((repair, reason) -> refused.put(repair.site, reason));
      }
    }
  }

  private void accept(Revision.Result result, List<Repair> repairs) {
    stage = result.stage();
    findings = stage.scope.checks().of(stage.program);
    Map<Site, String> moved = new HashMap<>();
    refused.forEach((site, reason) -> moved.put(result.patch().moved(site), reason));
    refused = moved;
    changed += result.corrected();
    for (Repair repair : repairs) {
      added += repair.addedBefore + repair.addedAfter();
      changed += repair.tightened;
    }
  }

  /** Finds by bisection the first repair that cannot be made on top of those before it. */
  private Refusal search(List<Repair> repairs, Refusal ofAll) {
    if (++searches > MAX_SEARCHES) {
      return new Refusal(ofAll.reason(), repairs);
    }
    Refusal last = ofAll;
    int good = 0;
    for (int bad = repairs.size(); bad - good > 1; ) {
      int middle = (good + bad) >>> 1;
      try {
        Revision.of(stage, repairs.subList(0, middle));
        good = middle;
      } catch (Refusal refusal) {
        last = refusal;
        bad = middle;
      }
    }
    return new Refusal(last.reason(), List.of(repairs.get(good)));
  }
}
