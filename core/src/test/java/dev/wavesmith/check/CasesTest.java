package dev.wavesmith.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.api.Checker;
import dev.wavesmith.api.Diagnostic;
import dev.wavesmith.api.Finding;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Small programs, each with exactly the findings that its heading lists. */
class CasesTest {
  /** These kernels are fragments. {@code LaunchCasesTest} has whole ones. */
  private static final List<String> RULES_FOR_WHOLE_KERNELS =
      List.of("no-metadata", "descriptor-symbol", "unwritten-register", "input-not-enabled");

  static List<Arguments> cases() throws IOException {
    return casesIn("cases.txt", "flow-cases.txt", "wait-cases.txt");
  }

  static List<Arguments> redundantCases() throws IOException {
    return casesIn("redundant-cases.txt");
  }

  private static List<Arguments> casesIn(String... files) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String file : files) {
      lines.addAll(Files.readAllLines(Path.of("src/test/resources/dev/wavesmith/check", file)));
    }
    lines.removeIf(line -> line.isBlank() || line.startsWith("#"));
    List<Arguments> cases = new ArrayList<>();
    for (int i = 0; i < lines.size(); i += 2) {
      cases.add(Arguments.of(lines.get(i), lines.get(i + 1).strip()));
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void findsWhatIsListed(String heading, String text) {
    check(heading, text, false);
  }

  @ParameterizedTest
  @MethodSource("redundantCases")
  void advisesWhatIsListed(String heading, String text) {
    check(heading, text, true);
  }

  private static void check(String heading, String text, boolean listsRedundant) {
    List<String> words = List.of(heading.split(" ", -1));
    String source =
        (text.contains("DESCRIPTOR") ? text + " / .end_amdhsa_kernel" : text)
            .replaceAll("FUNCTION (\\w+)", ".type $1,@function / $1:")
            .replace("RETURN", "s_setpc_b64 s[30:31]")
            .replace("CALL", "s_call_b64 s[30:31],")
            .replace("KERNEL", ".p2align 8 / k:")
            .replace("DESCRIPTOR", "s_endpgm / .rodata / .p2align 6 / .amdhsa_kernel k")
            .replace(" / ", "\n");
    List<Finding> findings =
        Checker.of(Target.parse(words.get(0)))
            .withRedundant(listsRedundant)
            .check(Source.of("k.s", source))
            .findings();
    assertThat(
            findings.stream()
                .filter(finding -> !RULES_FOR_WHOLE_KERNELS.contains(finding.rule()))
                .map(CasesTest::summary))
        .as("%s%n%s", text, findings)
        .containsExactlyElementsOf(words.subList(1, words.size()));
  }

  private static String summary(Finding finding) {
    int line = finding.place().location().map(Diagnostic.Location::line).orElse(0);
    return line + ":" + finding.severity().name().toLowerCase(Locale.ROOT) + ":" + finding.rule();
  }
}
