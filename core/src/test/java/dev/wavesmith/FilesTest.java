package dev.wavesmith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wavesmith.cli.Run;
import dev.wavesmith.testing.runner.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each file under src/test/files through {@code wavesmith test}. */
class FilesTest {
  private static final Path ROOT = Path.of("src/test/files").toAbsolutePath();

  @TestFactory
  Stream<DynamicTest> files() throws IOException {
    List<Path> files = TestFiles.under(ROOT);
    assertThat(files).isNotEmpty();
    return files.stream()
        .map(file -> ROOT.relativize(file).toString())
        .map(name -> dynamicTest(name, () -> passes(name)));
  }

  private static void passes(String name) {
    Run run = Run.in(ROOT, "test", "--dialect=default", name);
    assertThat(run.out() + run.err()).isEqualTo("1 passed, 0 failed\n");
  }
}
