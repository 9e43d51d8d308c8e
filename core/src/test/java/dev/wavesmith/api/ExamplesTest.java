package dev.wavesmith.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles the Java examples of the README and of the API's page outside the package, and runs them
 * in order. Each must print the {@code text} block that follows it, or nothing if none does.
 */
class ExamplesTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("```java\n(.*?)```\n(?:\n```text\n(.*?)```)?", Pattern.DOTALL);

  @TempDir Path folder;

  @Test
  void theExamplesPrintWhatThePagesShow() throws IOException, InterruptedException {
    StringBuilder body = new StringBuilder();
    StringBuilder shown = new StringBuilder();
    for (String page : new String[] {"../docs/guide/api.md", "../README.md"}) {
      Matcher example = EXAMPLE.matcher(Files.readString(Path.of(page)));
      assertThat(example.find()).as("an example in %s", page).isTrue();
      do {
        body.append("{\n").append(example.group(1).replaceAll("(?m)^import .*", "")).append("}\n");
        shown.append(example.group(2) == null ? "" : example.group(2));
      } while (example.find());
    }
    Files.writeString(
        folder.resolve("Main.java"),
        """
        import dev.wavesmith.api.*;
        import java.nio.file.*;
        import java.util.*;
        class Main { public static void main(String[] args) throws Exception { %s } }
        """
            .formatted(body));
    Path examples = Files.createDirectory(folder.resolve("examples"));
    Files.copy(Path.of("../examples/saxpy.s"), examples.resolve("saxpy.s"));

    // A process of its own, since the examples name files in the working directory.
    Path errors = folder.resolve("errors");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "Main.java")
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
    String printed = new String(java.getInputStream().readAllBytes(), UTF_8);
    assertThat(java.waitFor()).as(Files.readString(errors)).isZero();
    assertThat(printed).isEqualToNormalizingNewlines(shown.toString());
  }
}
