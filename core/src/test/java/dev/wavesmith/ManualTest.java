package dev.wavesmith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.api.MachineCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the README and the manual from pointing at what has moved or gone. */
class ManualTest {
  private static final Path README = Path.of("../README.md");
  private static final Path CHANGELOG = Path.of("../CHANGELOG.md");
  private static final Path DOCS = Path.of("../docs");

  /** A link with no scheme: a file, a heading, or both. */
  private static final Pattern LINK = Pattern.compile("]\\(([^):#]*)(?:#([^)]+))?\\)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> pages = Files.walk(DOCS)) {
      return Stream.concat(
              Stream.of(README, CHANGELOG), pages.filter(Files::isRegularFile).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsSomewhere(Path page) throws IOException {
    Matcher link = LINK.matcher(Files.readString(page));
    while (link.find()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("the headings of %s", target).contains(link.group(2));
      }
    }
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    String readme = Files.readString(README);
    assertThat(pages())
        .filteredOn(page -> page.startsWith(DOCS))
        .allMatch(page -> readme.contains("(docs/" + DOCS.relativize(page) + ")"));
  }

  @Test
  void thePassesAreListedInOrder() throws IOException {
    assertThat(Files.readString(DOCS.resolve("reference/mir.md")))
        .containsSubsequence(
            MachineCompiler.passes().stream().map(name -> "`" + name + "`").toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"passes.md", "analyses.md"})
  void theExamplesAreTheRealCode(String page) throws IOException {
    StringBuilder code = new StringBuilder();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        code.append(Files.readString(file).replaceAll("\\s", ""));
      }
    }
    String text = Files.readString(DOCS.resolve("internals").resolve(page));
    assertThat(
            Pattern.compile("(?s)```java(.*?)```").matcher(text).results().map(it -> it.group(1)))
        .isNotEmpty()
        .allMatch(example -> code.indexOf(example.replaceAll("\\s", "")) >= 0);
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
