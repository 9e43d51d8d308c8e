package dev.wavesmith.check.launch;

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
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Small kernels, each with exactly the findings of these rules that {@code cases.txt} lists. */
class LaunchCasesTest {
  private static final Path CASES =
      Path.of("src/test/resources/dev/wavesmith/check/launch/cases.txt");
  private static final List<String> RULES =
      Arrays.stream(LaunchRule.values()).map(rule -> rule.rule().name()).toList();

  static List<Arguments> cases() throws IOException {
    List<String> lines =
        Files.readAllLines(CASES).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    List<Arguments> cases = new ArrayList<>();
    for (int i = 0; i < lines.size(); i += 2) {
      cases.add(Arguments.of(lines.get(i), lines.get(i + 1).strip()));
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void findsWhatIsListed(String heading, String text) {
    List<String> words = List.of(heading.split(" ", -1));
    List<String> lines = source(words.get(0), text.split("\\|", -1)).lines().toList();
    List<Finding> findings =
        Checker.of(Target.parse(words.get(0)))
            .check(Source.of("k.s", String.join("\n", lines)))
            .findings();
    assertThat(
            findings.stream()
                .filter(each -> RULES.contains(each.rule()) || each.rule().equals("assembly"))
                .map(each -> summary(each, lines)))
        .as("%s%n%s", text, findings)
        .containsExactlyElementsOf(words.subList(1, words.size()));
  }

  @Test
  void theManualListsEveryRule() throws IOException {
    StringBuilder rows = new StringBuilder();
    for (LaunchRule each : LaunchRule.values()) {
      rows.append(
          "| `%s` | %s | %s |\n"
              .formatted(
                  each.rule().name(), each.rule().severity().label(), each.rule().description()));
    }
    assertThat(Files.readString(Path.of("../docs/reference/launch.md")))
        .withFailMessage("docs/reference/launch.md must hold these rows:%n%s", rows)
        .contains("---|\n" + rows + "\n");
  }

  private static String source(String gpu, String[] parts) {
    boolean isWave32 = gpu.matches("gfx1\\d.*");
    boolean hasAgprs = gpu.matches("gfx9(0a|4.|5.)");
    String descriptor =
        settings(
            "user_sgpr_kernarg_segment_ptr=1; next_free_vgpr=64; next_free_sgpr=32"
                + (hasAgprs ? "; accum_offset=32" : ""),
            parts.length > 1 ? parts[1] : "",
            ".amdhsa_%s %s\n");
    String entry =
        settings(
            "name=k; symbol=k.kd; kernarg_segment_size=24; kernarg_segment_align=8;"
                + " group_segment_fixed_size=0; private_segment_fixed_size=0; sgpr_count=32;"
                + " vgpr_count=64; max_flat_workgroup_size=256; wavefront_size="
                + (isWave32 ? 32 : 64),
            parts.length > 2 ? parts[2] : "",
            "    .%s: %s\n");
    return """
        .globl k
        .p2align 8
        k:
        %s
        s_endpgm
        .rodata
        .p2align 6
        .amdhsa_kernel k
        %s.end_amdhsa_kernel
        .amdgpu_metadata
        amdhsa.version: [1, 2]
        amdhsa.kernels:
          -
        %s.end_amdgpu_metadata
        """
        .formatted(parts[0].replace(" / ", "\n"), descriptor, entry);
  }

  private static String settings(String defaults, String changes, String format) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String setting : (defaults + ";" + changes).split(";", -1)) {
      String[] halves = setting.strip().split("=", 2);
      if (halves.length == 2) {
        values.put(halves[0], halves[1]);
      }
    }
    StringBuilder text = new StringBuilder();
    values.forEach((name, value) -> text.append(String.format(format, name, value)));
    return text.toString();
  }

  /** A finding is named after the first word of its line. */
  private static String summary(Finding finding, List<String> lines) {
    int line = finding.place().location().map(Diagnostic.Location::line).orElse(0);
    String word = line == 0 ? "file" : lines.get(line - 1).strip().split("[ :]", -1)[0];
    return word + ":" + finding.severity().name().toLowerCase(Locale.ROOT) + ":" + finding.rule();
  }
}
