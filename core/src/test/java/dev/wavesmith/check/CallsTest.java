package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.api.Checker;
import dev.wavesmith.api.Finding;
import dev.wavesmith.api.Fix;
import dev.wavesmith.api.Fixer;
import dev.wavesmith.api.Report;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the following of functions against that of subroutines, which are copied for each call and
 * so need no stand-in. A function becomes a subroutine when it loses its {@code .type}.
 */
class CallsTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 60);
  private static final Target GFX942 = Target.parse("gfx942:xnack-");

  @ParameterizedTest
  @ValueSource(strings = {"gfx900", "gfx942", "gfx1010", "gfx1100", "gfx1200"})
  void whatFixWritesIsRightWithACopyForEachCall(String gpu) {
    Target target = Target.parse(gpu);
    CallingPrograms programs = new CallingPrograms(gpu, new Random(gpu.hashCode()));
    int faulty = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String text = programs.next(3, 10);
      faulty += check(target, asSubroutines(text)).hasErrors() ? 1 : 0;
      Fix fix = Fixer.of(target).fix(Source.of("k.s", text));
      assertThat(fix.isComplete()).as(text).isTrue();
      Report report = check(target, asSubroutines(fix.text()));
      assertThat(report.hasErrors()).as("%s%n%s", fix.text(), report.findings()).isFalse();
    }
    assertThat(faulty).isGreaterThan(ROUNDS / 4);
  }

  @Test
  void noLackOfWaitStatesIsMadeUp() {
    CallingPrograms programs = new CallingPrograms("gfx942", new Random(3));
    for (int round = 0; round < 2 * ROUNDS; round++) {
      String hidden = programs.next(3, 8).replace(".type", "// .type");
      String mended = Fixer.of(GFX942).fix(Source.of("k.s", hidden)).text().replace("// .", ".");
      Report report = check(GFX942, mended);
      assertThat(report.hasErrors()).as("%s%n%s", mended, report.findings()).isFalse();
    }
  }

  /** So many functions are merged into groups, and a walk by recursion would overflow the stack. */
  @ParameterizedTest
  @ValueSource(strings = {"s_branch", "s_call_b64 s[30:31],"})
  void aLongChainIsFollowedToItsEnd(String link) {
    int count = 5000;
    StringBuilder text = new StringBuilder(".p2align 8\nk: ds_read_b32 v1, v0\ns_branch f0\n");
    for (int i = 0; i < count; i++) {
      text.append(".type f%d,@function\nf%d: %s f%d\n".formatted(i, i, link, i + 1));
    }
    text.append(
        """
        .type f%d,@function
        f%d: v_mov_b32 v100, v1
        s_endpgm
        .rodata
        .p2align 6
        .amdhsa_kernel k
        .amdhsa_next_free_vgpr 8
        .amdhsa_next_free_sgpr 32
        .end_amdhsa_kernel
        """
            .formatted(count, count));
    List<Finding> errors =
        check(Target.parse("gfx900"), text.toString()).findings().stream()
            .filter(finding -> finding.place().toString().startsWith("k.s:" + (2 * count + 5)))
            .toList();
    assertThat(errors.stream().map(Finding::rule)).contains("register-count", "read-in-flight");
  }

  private static String asSubroutines(String text) {
    return text.replaceAll("\\.type.*", "");
  }

  private static Report check(Target target, String text) {
    return Checker.of(target).check(Source.of("k.s", text));
  }
}
