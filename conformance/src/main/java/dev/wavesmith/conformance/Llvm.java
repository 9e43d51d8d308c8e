package dev.wavesmith.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** LLVM 22's tools, its tests and its tables of facts. */
final class Llvm {
  static final Path TOOLS = Path.of("/usr/lib/llvm-22/bin");
  static final Path CACHE = Path.of(System.getProperty("java.io.tmpdir"), "wavesmith-mir");
  private static final Path SHARED = Path.of(System.getenv().getOrDefault("SHARED", "../shared"));

  /** How a program ended, and what it wrote to both of its streams. */
  record Result(boolean succeeded, String output) {
    String requireOutput() throws IOException {
      if (!succeeded) {
        throw new IOException(output);
      }
      return output;
    }
  }

  private Llvm() {}

  static Result run(String tool, List<String> arguments) throws IOException {
    return finish(command(tool, arguments));
  }

  static ProcessBuilder command(String tool, List<String> arguments) {
    List<String> words = new ArrayList<>(arguments);
    words.add(0, TOOLS.resolve(tool).toString());
    ProcessBuilder command = new ProcessBuilder(words);
    // A crash would take seconds to print its stack.
    command.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
    return command;
  }

  /** The MIR files of a folder, or of an archive, which is unpacked for it. */
  static List<Path> mirFiles(Path tests) throws IOException {
    Path folder = tests;
    if (!Files.isDirectory(tests)) {
      folder = Files.createDirectories(CACHE.resolve("tests"));
      finish(new ProcessBuilder("tar", "xf", tests.toString(), "-C", folder.toString()))
          .requireOutput();
    }
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(path -> path.toString().endsWith(".mir")).sorted().toList();
    }
  }

  /** The rows of one of the tables that {@code $SHARED/oracle/facts} writes, which are cached. */
  static List<String[]> facts(String table) throws IOException {
    Path folder = CACHE.resolve("facts");
    if (!Files.isDirectory(folder)) {
      Path partial = Files.createTempDirectory(Files.createDirectories(CACHE), "partial");
      finish(new ProcessBuilder(SHARED.resolve("oracle/facts").toString(), partial.toString()))
          .requireOutput();
      Files.move(partial, folder);
    }
    return Files.readAllLines(folder.resolve(table + ".tsv")).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .toList();
  }

  private static Result finish(ProcessBuilder command) throws IOException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    try {
      return new Result(process.waitFor() == 0, output);
    } catch (InterruptedException stopped) {
      throw new InterruptedIOException(String.join(" ", command.command()));
    }
  }
}
