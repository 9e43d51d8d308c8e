package dev.wavesmith.rules.hazard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.rules.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The manual's table is made from the rules. A failure leaves the right page to copy. */
class HazardManualTest {
  private static final String HEADER = "| What it asks | Sources |\n|---|---|---|---|---|\n";

  @Test
  void theManualListsEveryRule() throws IOException {
    String rows = Hazards.all().stream().map(HazardManualTest::row).collect(Collectors.joining());
    String page = Files.readString(Path.of("../docs/reference/hazards.md"));
    int start = page.indexOf(HEADER) + HEADER.length();
    String right =
        page.substring(0, start) + rows + page.substring(page.indexOf("\n\n", start) + 1);
    Files.writeString(Files.createDirectories(Path.of("target")).resolve("hazards.md"), right);
    assertThat(page)
        .withFailMessage("copy core/target/hazards.md to docs/reference/")
        .isEqualTo(right);
  }

  private static String row(Hazard hazard) {
    String standing =
        switch (hazard.standing()) {
          case NEEDED -> "needed";
          case DEPENDS_ON_ADDRESS -> "depends on the address";
          case CAUTIOUS -> "cautious";
          case DISPUTED -> "disputed";
          case MISSED_BY_LLVM -> "missed by LLVM";
          case REPORTED -> "reported";
        };
    String sources =
        hazard.sources().stream().map(Reference::title).collect(Collectors.joining("; "));
    return "| `%s` | %s | %s | %s | %s |\n"
        .formatted(hazard.name(), hazard.gpus(), standing, hazard.description(), sources);
  }
}
