package dev.wavesmith.check;

import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.check.launch.LaunchRule;
import dev.wavesmith.rules.hazard.Hazard;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.rules.wait.WaitRule;
import java.util.ArrayList;
import java.util.List;

/** The list of what the checker looks for. */
public final class AllRules {
  private AllRules() {}

  public static List<String> names() {
    return list().stream().map(Rule::name).toList();
  }

  /** Every rule: those of waits, of hazards, of the program as a whole, and of its launch. */
  public static List<Rule> list() {
    List<Rule> all = new ArrayList<>();
    for (WaitRule rule : WaitRule.values()) {
      all.add(Rule.of(rule));
    }
    all.add(VcczCheck.RULE);
    all.add(EntryCheck.RULE);
    all.addAll(ErrataCheck.rules());
    for (Hazard hazard : Hazards.all()) {
      all.add(Rule.of(hazard));
    }
    for (ProgramRule rule : ProgramRule.values()) {
      all.add(rule.rule());
    }
    for (LaunchRule rule : LaunchRule.values()) {
      all.add(rule.rule());
    }
    return all;
  }
}
