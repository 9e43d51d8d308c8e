package dev.wavesmith.testing.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds the test files in a directory. */
public final class TestFiles {
  private static final List<String> SUFFIXES =
      List.of(".s", ".asm", ".mir", ".ll", ".test", ".txt", ".yaml");

  private TestFiles() {}

  /**
   * The files under {@code directory} that have a known suffix and a RUN line, sorted by name.
   * Hidden entries and directories named Inputs are passed over.
   */
  public static List<Path> under(Path directory) throws IOException {
    List<Path> entries;
    try (Stream<Path> listing = Files.list(directory)) {
      entries = listing.sorted().toList();
    }
    List<Path> tests = new ArrayList<>();
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      if (name.startsWith(".") || name.equals("Inputs")) {
        continue;
      }
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        tests.addAll(under(entry));
      } else if (SUFFIXES.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)
          && Files.isRegularFile(entry)
          && hasRunLine(entry)) {
        tests.add(entry);
      }
    }
    return tests;
  }

  /** Also true in UTF-16, so that such a file is reported and not passed over. */
  private static boolean hasRunLine(Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1);
    return text.contains("RUN:") || text.contains("R\0U\0N\0:");
  }
}
