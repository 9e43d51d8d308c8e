package dev.wavesmith.conformance;

import dev.wavesmith.cli.Wavesmith;
import dev.wavesmith.tool.Invocation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compares {@code llc -run-pass=none} with LLVM 22's on every .mir file in a folder that LLVM
 * reads, for the target of the file's first RUN line. Ours runs in this JVM, and LLVM's output is
 * cached. It also checks that our output reads back as itself.
 *
 * <p>Usage: {@code conformance/program MirPrinting FOLDER|ARCHIVE MIN_PERCENT [LLC_FLAG...]}
 */
public final class MirPrinting {
  private static final Pattern RUN_LINE = Pattern.compile("RUN:.*\\bllc\\b.*");
  private static final Pattern TARGET_FLAG =
      Pattern.compile("-(mtriple|mcpu|mattr)[= ]['\"]?([^\\s'\"]+)");

  /** The parts of the output that are scored apart. */
  private enum Part {
    BODIES,
    FIELDS,
    IR
  }

  private MirPrinting() {}

  public static void main(String[] arguments) throws Exception {
    List<Path> files = Llvm.mirFiles(Path.of(arguments[0]));
    int read = 0;
    int stable = 0;
    int[] same = new int[Part.values().length];
    for (Path file : files) {
      byte[] input = Files.readAllBytes(file);
      List<String> flags = flagsFor(new String(input, StandardCharsets.ISO_8859_1));
      flags.addAll(List.of(arguments).subList(2, arguments.length));
      String expected = llvm(flags, file, input);
      if (expected.isEmpty()) {
        continue;
      }
      read++;
      String actual = ours(flags, input);
      for (Part part : Part.values()) {
        same[part.ordinal()] +=
            compare(file, part.name(), lines(expected, part), lines(actual, part)) ? 1 : 0;
      }
      // The features are in the IR by now, and would be added a second time.
      flags.removeIf(flag -> flag.startsWith("-mattr="));
      String again = ours(flags, actual.getBytes(StandardCharsets.ISO_8859_1));
      stable += compare(file, "REREAD", sorted(actual), sorted(again)) ? 1 : 0;
    }
    System.out.printf(
        "LLVM reads %d of %d files. The same bodies: %d, fields: %d, IR: %d. Read back unchanged: %d.%n",
        read, files.size(), same[0], same[1], same[2], stable);
    System.exit(read > 0 && 100.0 * same[0] >= Double.parseDouble(arguments[1]) * read ? 0 : 1);
  }

  private static List<String> flagsFor(String text) {
    List<String> flags = new ArrayList<>(List.of("-x", "mir", "-run-pass=none", "-o", "-"));
    Matcher run = RUN_LINE.matcher(text);
    String command = run.find() ? run.group().split("\\|", -1)[0] : "";
    TARGET_FLAG
        .matcher(command)
        .results()
        .forEach(flag -> flags.add("-" + flag.group(1) + "=" + flag.group(2)));
    if (!command.contains("-mtriple") && !text.contains("target triple")) {
      flags.add("-mtriple=amdgcn");
    }
    return flags;
  }

  /** LLVM's output, which is empty if it refuses the file. */
  private static String llvm(List<String> flags, Path file, byte[] input) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    digest.update(flags.toString().getBytes(StandardCharsets.UTF_8));
    Path cached =
        Files.createDirectories(Llvm.CACHE).resolve(HexFormat.of().formatHex(digest.digest(input)));
    if (!Files.exists(cached)) {
      Path partial = Files.createTempFile(Llvm.CACHE, "partial", "");
      ProcessBuilder llc = Llvm.command("llc", flags);
      llc.redirectInput(file.toFile())
          .redirectOutput(partial.toFile())
          .redirectError(ProcessBuilder.Redirect.DISCARD);
      if (llc.start().waitFor() != 0) {
        Files.write(partial, new byte[0]);
      }
      Files.move(partial, cached, StandardCopyOption.REPLACE_EXISTING);
    }
    return Files.readString(cached, StandardCharsets.ISO_8859_1);
  }

  /** Our output, or else our error in the place of a body, so that a comparison shows it. */
  private static String ours(List<String> flags, byte[] input) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<String> words =
        Stream.concat(Stream.of("llc", "--dialect=llvm22"), flags.stream()).toList();
    try (InputStream in = new ByteArrayInputStream(input)) {
      int exitCode =
          new Wavesmith().run(new Invocation(words, Path.of("."), Map.of(), in, out, err, false));
      String error =
          err.toString(StandardCharsets.ISO_8859_1).replaceFirst("(?s).*?(\\*\\*\\* Bad)", "$1");
      return exitCode == 0
          ? out.toString(StandardCharsets.ISO_8859_1)
          : "body:\n" + error.replace('\n', ' ');
    }
  }

  private static List<String> lines(String output, Part wanted) {
    List<String> lines = new ArrayList<>();
    Part part = Part.IR;
    for (String line : output.lines().toList()) {
      part = line.equals("---") ? Part.FIELDS : part;
      if (part == wanted) {
        lines.add(line);
      }
      part = line.startsWith("body:") ? Part.BODIES : part;
    }
    return lines;
  }

  /** The lines without their numbers: LLVM's reader renumbers registers and fixed objects. */
  private static List<String> sorted(String output) {
    return output
        .lines()
        .map(line -> line.replaceAll("(%|id: |stack\\.)\\d+", "$1"))
        .sorted()
        .toList();
  }

  private static boolean compare(
      Path file, String what, List<String> expected, List<String> actual) {
    for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
      String want = i < expected.size() ? expected.get(i) : "";
      String got = i < actual.size() ? actual.get(i) : "";
      if (!want.equals(got)) {
        System.out.printf("%s %s%n  expected: %s%n  actual:   %s%n", what, file, want, got);
        return false;
      }
    }
    return true;
  }
}
