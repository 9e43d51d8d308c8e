package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.check.finding.ProgramRule;
import dev.wavesmith.check.finding.Rule;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.wait.WaitRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The manual's list is made from the rules. A failure prints the rows to paste in. */
class CheckManualTest {
  @Test
  void theManualListsEveryRule() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (WaitRule rule : WaitRule.values()) {
      rows.append(row(Rule.of(rule)));
    }
    rows.append(row(VcczCheck.RULE));
    rows.append(row(EntryCheck.RULE));
    for (ProgramRule rule : ProgramRule.values()) {
      rows.append(row(rule.rule()));
    }
    assertThat(Files.readString(Path.of("../docs/reference/check.md")))
        .withFailMessage("docs/reference/check.md must hold these rows:%n%s", rows)
        .contains("---|\n" + rows + "\n");
  }

  @Test
  void thePageOfHazardsListsEveryErratum() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (Rule rule : ErrataCheck.rules()) {
      List<String> sources = rule.sources().stream().map(Reference::title).toList();
      rows.append(row(rule).strip()).append(" ").append(String.join("; ", sources)).append(" |\n");
    }
    assertThat(Files.readString(Path.of("../docs/reference/hazards.md")))
        .withFailMessage("docs/reference/hazards.md must hold these rows:%n%s", rows)
        .contains("---|\n" + rows + "\n");
  }

  @Test
  void noTwoRulesShareAName() {
    assertThat(AllRules.names()).doesNotHaveDuplicates();
  }

  private static String row(Rule rule) {
    return "| `%s` | %s | %s |\n"
        .formatted(rule.name(), rule.severity().label(), rule.description());
  }
}
