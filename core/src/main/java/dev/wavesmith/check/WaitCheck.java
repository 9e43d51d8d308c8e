package dev.wavesmith.check;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Place;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.wait.MissingWaits;
import dev.wavesmith.rules.wait.Need;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.rules.wait.WaitModel;
import dev.wavesmith.rules.wait.WaitRule;
import dev.wavesmith.source.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Asks the wait rules about one routine, and words what they find. */
final class WaitCheck {
  private final Lifted lifted;
  private final Target target;
  private final boolean curesWarnings;
  private final Doubts doubts;
  private final List<Finding> findings = new ArrayList<>();

  WaitCheck(Lifted lifted, boolean curesWarnings) {
    this.lifted = lifted;
    this.curesWarnings = curesWarnings;
    doubts = new Doubts(lifted);
    target = lifted.routine().target();
  }

  List<Finding> run() {
    MachineFunction function = lifted.function();
    WaitModel model = WaitModel.ofHardware(function, WaitModel.asksForExpertMode(function));
    addWaits(MissingWaits.onFeasiblePaths(model, curesWarnings));
    return findings;
  }

  /** Reports for each counter of an instruction the lowest count, among the firmest needs. */
  private void addWaits(List<Need> needs) {
    for (int from = 0, to = 0; from < needs.size(); from = to) {
      while (to < needs.size() && needs.get(to).instruction() == needs.get(from).instruction()) {
        to++;
      }
      List<Need> own = new ArrayList<>(needs.subList(from, to));
      own.sort(
          Comparator.comparing((Need need) -> Rule.of(need.rule()).severity())
              .thenComparingInt(Need::count));
      if (own.get(0).rule() == WaitRule.CALLEE_ENTRY) {
        addEntryWait(own);
        continue;
      }
      Wait reported = new Wait();
      for (Need need : own) {
        if (need.count() < reported.get(need.counter()) && matters(need.rule().needsXnack())) {
          reported.add(need.counter(), need.count());
          addWait(need);
        }
      }
    }
  }

  /** One finding for all the counters that a function must wait for as it starts. */
  private void addEntryWait(List<Need> needs) {
    Wait wait = new Wait();
    List<Edit> edits = new ArrayList<>();
    for (Need need : needs) {
      if (!wait.has(need.counter())) {
        wait.add(need.counter(), need.count());
        edits.add(new Edit.Await(need.counter(), need.count()));
      }
    }
    List<String> statements = new ArrayList<>();
    for (WaitForm form : WaitForm.covering(wait, target)) {
      statements.add(form.statement(wait, target));
    }
    Rule rule = Rule.of(WaitRule.CALLEE_ENTRY);
    Finding finding =
        new Finding(
            rule,
            rule.severity(),
            Objects.requireNonNull(lifted.place(needs.get(0).instruction())),
            Wording.of(needs.get(0)),
            List.of(),
            "insert " + String.join(" and ", statements) + " before it",
            edits);
    WaitForm.DEPENDENCY.removeFrom(wait);
    findings.add(
        wait.isEmpty()
            ? finding.milder(Severity.WARNING, "LLVM 22 leaves out this wait of expert mode")
            : finding);
  }

  private boolean matters(boolean needsXnack) {
    return !needsXnack || ElfIdentity.mayBeOn(target.xnack());
  }

  private void addWait(Need need) {
    Place place = lifted.place(need.instruction());
    if (place == null) {
      return;
    }
    Rule rule = Rule.of(need.rule());
    Finding finding =
        new Finding(
            rule,
            rule.severity(),
            place,
            Wording.of(need),
            List.of(),
            "insert " + need.cure() + " before it",
            List.of(new Edit.Await(need.counter(), need.count())));
    findings.add(
        doubts
            .qualify(
                finding,
                need.instruction(),
                need.cause(),
                need.register(),
                need.rule().needsXnack())
            .withRelated(
                need.cause() == null ? null : lifted.place(need.cause()), "it is started here"));
  }
}
