package dev.wavesmith;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each guide as a reader would. A block after the words "as `NAME`:" is saved under that
 * name, and each command of a {@code console} block must print the lines below it, where "..."
 * stands for any text.
 */
class GuideTest {
  private static final Pattern BLOCK =
      Pattern.compile("(?:as\\s`([^`]+)`:\n\n)?```(\\w+)\n(.*?)```", Pattern.DOTALL);
  private static final Pattern COMMAND = Pattern.compile("\\$ (.*)\n((?:(?!\\$ ).*\n)*)");
  private static final List<String> DROP_INS = List.of("llc", "llvm-mc", "llvm-objdump");

  @TempDir Path folder;

  static List<Path> guides() throws IOException {
    List<Path> guides = new ArrayList<>();
    for (Path page : filesIn(Path.of("../docs/guide"))) {
      if (Files.readString(page).contains("```console")) {
        guides.add(page);
      }
    }
    return guides;
  }

  @ParameterizedTest
  @MethodSource("guides")
  void theCommandsPrintWhatThePageShows(Path page) throws Exception {
    Path examples = Files.createDirectory(folder.resolve("examples"));
    for (Path example : filesIn(Path.of("../examples"))) {
      Files.copy(example, examples.resolve(example.getFileName()));
    }
    Matcher block = BLOCK.matcher(Files.readString(page));
    while (block.find()) {
      if (block.group(1) != null) {
        Files.writeString(folder.resolve(block.group(1)), block.group(3));
      } else if (block.group(2).equals("console")) {
        assertThat(block.group(3)).startsWith("$ ");
        Matcher command = COMMAND.matcher(block.group(3));
        while (command.find()) {
          expect(command.group(1), command.group(2));
        }
      }
    }
  }

  private void expect(String command, String shown) throws Exception {
    Run run = run(command);
    String pattern =
        Stream.of(shown.split("\\.\\.\\.\n?", -1)).map(Pattern::quote).collect(joining("(?s:.*)"));
    assertThat(run.out() + run.err()).as(command).matches(pattern);
    assertThat(run.exitCode()).as(command).isEqualTo(shown.contains("error:") ? 1 : 0);
  }

  private Run run(String command) throws Exception {
    String[] words = command.replaceFirst("^wavesmith ", "").split(" ", -1);
    if (command.startsWith("wavesmith ") || DROP_INS.contains(words[0])) {
      return Run.in(folder, words);
    }
    Process shell =
        new ProcessBuilder("bash", "-c", command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    return new Run(shell.waitFor(), output, "");
  }

  private static List<Path> filesIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
