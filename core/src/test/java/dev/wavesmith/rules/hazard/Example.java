package dev.wavesmith.rules.hazard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.rules.Standing;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An entry of a file of examples. The header of {@code gcn-examples.txt} explains the format. */
record Example(
    String rule, String gpu, Standing standing, String advice, boolean alone, List<String> lines) {
  private static final Pattern HEADING =
      Pattern.compile("([-\\w]+) (\\S+) (\\w+): (.*?)( \\(alone\\))?");
  private static final Pattern REGISTER =
      Pattern.compile("\\b([sva])(?:(\\d+)|\\[(\\d+):(\\d+)\\])");

  static final List<Example> ALL = readAll();

  private static List<Example> readAll() {
    List<Example> examples = new ArrayList<>();
    for (String line : (text("gcn-examples.txt") + text("rdna-examples.txt")).lines().toList()) {
      Matcher heading = HEADING.matcher(line);
      if (heading.matches()) {
        examples.add(
            new Example(
                heading.group(1),
                heading.group(2),
                Standing.valueOf(heading.group(3)),
                heading.group(4),
                heading.group(5) != null,
                new ArrayList<>()));
      } else if (line.startsWith(" ")) {
        examples.get(examples.size() - 1).lines.add(line.strip());
      }
    }
    return examples;
  }

  MachineFunction function() {
    return read(gpu, lines);
  }

  /** Mixes a GPU's examples into blocks with random branches, loops among them. */
  static List<String> randomProgram(String gpu, Random random) {
    List<String> pool =
        ALL.stream()
            .filter(example -> example.gpu().equals(gpu))
            .flatMap(example -> example.lines().stream())
            .filter(line -> !line.contains("bb."))
            .toList();
    List<String> lines = new ArrayList<>();
    for (int block = 1; block <= 4; block++) {
      random.ints(random.nextInt(5), 0, pool.size()).forEach(i -> lines.add(pool.get(i)));
      lines.add("S_CBRANCH_SCC1 %bb." + random.nextInt(5) + ", implicit $scc");
      lines.add("bb." + block + ":");
    }
    return lines;
  }

  /** A function from lines in the short form of the examples. */
  static MachineFunction read(String gpu, List<String> lines) {
    StringBuilder mir = new StringBuilder("---\nname: f\nbody: |\n  bb.0:\n");
    for (String line : lines) {
      mir.append(line.startsWith("bb.") ? "  " : "    ");
      mir.append(
          REGISTER
              .matcher(line)
              .replaceAll(Example::registerName)
              .replace("!", ", implicit $mode, implicit $exec"));
      mir.append('\n');
    }
    String[] parts = gpu.split(",", 2);
    Target target =
        Target.forCompiler(
            Triple.parse("amdgcn"), parts[0], parts.length > 1 ? parts[1] : "", new ArrayList<>());
    ReadOptions options = ReadOptions.of(target, Dialect.DEFAULT, Limits.DEFAULT);
    return MirReader.read(Source.of("in.mir", mir + "...\n"), options, new HashSet<>())
        .functions()
        .get(0);
  }

  private static String registerName(MatchResult name) {
    int first = Integer.parseInt(name.group(name.group(2) != null ? 2 : 3));
    int last = name.group(2) != null ? first : Integer.parseInt(name.group(4));
    return IntStream.rangeClosed(first, last)
        .mapToObj(index -> name.group(1) + "gpr" + index)
        .collect(Collectors.joining("_", "\\$", ""));
  }

  private static String text(String name) {
    try (InputStream in = Objects.requireNonNull(Example.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return rule + " on " + gpu;
  }
}
