package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.api.Checker;
import dev.wavesmith.api.Finding;
import dev.wavesmith.api.Fixer;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes the advice of {@code --redundant} on seeded programs, in whole and in part. */
class RedundantAdviceTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 30);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx803",
        "gfx900",
        "gfx942",
        "gfx950:xnack+",
        "gfx9-4-generic",
        "gfx1010",
        "gfx1100",
        "gfx1200"
      })
  void noPartOfTheAdviceMakesANewFinding(String gpu) {
    Random random = new Random(gpu.hashCode());
    Checker checker = Checker.of(Target.parse(gpu));
    CallingPrograms programs = new CallingPrograms(gpu, random);
    int advised = 0;
    for (int round = 0; round < ROUNDS; round++) {
      // Warnings are left in at times, and notes always, so that there are doubts.
      String text =
          Fixer.of(Target.parse(gpu))
              .withErrorsOnly(random.nextBoolean())
              .fix(Source.of("k.s", programs.next(round % 3, 120)))
              .text();
      List<String> before = summary(checker, text);
      List<Finding> advice =
          checker.withRedundant(true).check(Source.of("k.s", text)).findings().stream()
              .filter(finding -> finding.rule().startsWith("redundant-"))
              .toList();
      advised += advice.size();
      for (double share : new double[] {1, 0.7, 0.3}) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        advice.stream()
            .filter(each -> random.nextDouble() < share)
            .forEach(each -> take(each, lines));
        String edited = String.join("\n", lines);
        assertThat(summary(checker, edited)).as("%s%nafter%n%s", edited, text).isSubsetOf(before);
      }
    }
    assertThat(advised).isGreaterThan(2 * ROUNDS);
  }

  private static void take(Finding advice, List<String> lines) {
    String cure = advice.cure().orElseThrow();
    lines.set(lineOf(advice) - 1, cure.equals("remove it") ? "" : cure.replace(" is enough", ""));
  }

  private static List<String> summary(Checker checker, String text) {
    return checker.check(Source.of("k.s", text)).findings().stream()
        .map(
            each -> lineOf(each) + " " + each.severity() + " " + each.rule() + " " + each.message())
        .toList();
  }

  private static int lineOf(Finding finding) {
    return finding.place().location().orElseThrow().line();
  }
}
