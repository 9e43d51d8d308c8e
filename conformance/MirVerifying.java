import dev.wavesmith.isa.Triple;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.machine.verify.Violation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compares the verifier's messages with llc's, on each MIR file of a folder and on mutants of it.
 *
 * <p>Usage: {@code java -cp PRODUCT conformance/MirVerifying.java TESTS_DIR [MUTANTS_PER_FILE
 * [SEED]]}. Each difference is printed, and its input kept in a temporary folder.
 */
public final class MirVerifying {
  private static final String LLC = "/usr/lib/llvm-22/bin/llc";
  private static final Pattern MESSAGE =
      Pattern.compile("\\*\\*\\* Bad machine code: (.*) \\*\\*\\*");
  private static final Pattern INSTRUCTION =
      Pattern.compile("(?m)^ +[^;\\s][^;\\n]*\\b[A-Z]\\w+.*$");
  private static final Pattern OPERAND =
      Pattern.compile("%\\d+(\\.\\w+)?|\\$\\w+|(?<= )-?\\d+(?=,|$)|\\bs\\d+\\b|(?<=:)[a-z]\\w+");

  private final Map<String, Integer> counts = new TreeMap<>();
  private final Path kept = Files.createTempDirectory("verifier");

  private MirVerifying() throws IOException {}

  public static void main(String[] args) throws Exception {
    MirVerifying run = new MirVerifying();
    int mutants = args.length > 1 ? Integer.parseInt(args[1]) : 0;
    Random random = new Random(args.length > 2 ? Long.parseLong(args[2]) : 1);
    try (Stream<Path> files = Files.walk(Path.of(args[0]))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".mir")).sorted().toList()) {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        if (mutants == 0) {
          run.compare(file, text, text);
        }
        for (int i = 0; i < mutants; i++) {
          run.compare(file, text, mutate(oneFunction(text, random), random));
        }
      }
    }
    System.out.println(run.counts);
    System.exit(run.counts.keySet().stream().anyMatch(key -> key.startsWith("differ")) ? 1 : 0);
  }

  /** One function of the file, with the IR before it if there is any. */
  private static String oneFunction(String text, Random random) {
    String[] documents = text.replaceAll("(?m)^\\s*[#;].*\\n", "").split("(?m)^(?=---)");
    List<String> functions = Stream.of(documents).filter(d -> d.contains("\nbody:")).toList();
    String ir = Stream.of(documents).filter(d -> d.matches("(?s)--- *\\|.*")).findAny().orElse("");
    return functions.isEmpty() ? text : ir + functions.get(random.nextInt(functions.size()));
  }

  /** Deletes or repeats an instruction, or changes one of its operands. */
  private static String mutate(String text, Random random) {
    int body = Math.max(0, text.lastIndexOf("\nbody:"));
    List<MatchResult> lines =
        INSTRUCTION.matcher(text).region(body, text.length()).results().toList();
    if (lines.isEmpty()) {
      return text;
    }
    MatchResult chosen = lines.get(random.nextInt(lines.size()));
    String line = chosen.group();
    List<MatchResult> here = OPERAND.matcher(line).results().toList();
    List<String> others = new ArrayList<>(List.of("0", "7", "65", "$sgpr3", "$vgpr1", "$agpr0"));
    OPERAND.matcher(text.substring(body)).results().forEach(match -> others.add(match.group()));
    int kind = here.isEmpty() ? random.nextInt(2) : random.nextInt(10);
    String changed = kind == 0 ? "" : line + "\n" + line;
    if (kind > 1) {
      MatchResult operand = here.get(random.nextInt(here.size()));
      boolean isType = Character.isLetter(operand.group().charAt(0));
      others.removeIf(other -> Character.isLetter(other.charAt(0)) != isType);
      String other =
          kind == 2 ? "killed " + operand.group() : others.get(random.nextInt(others.size()));
      changed = line.substring(0, operand.start()) + other + line.substring(operand.end());
    }
    return text.substring(0, chosen.start()) + changed + text.substring(chosen.end());
  }

  private void compare(Path file, String original, String text) throws Exception {
    String command = original.lines().filter(line -> line.contains("RUN:")).findFirst().orElse("");
    String triple = flag(command, "mtriple", "amdgcn");
    String cpu = flag(command, "mcpu", "");
    String features = flag(command, "mattr", "");
    List<String> ours;
    try {
      ours = ours(text, triple, cpu, features);
    } catch (InputError | IllegalArgumentException unreadable) {
      counts.merge("unreadable", 1, Integer::sum);
      return;
    }
    Path input = Files.createTempFile(kept, file.getFileName().toString(), ".mir");
    Files.writeString(input, text, StandardCharsets.ISO_8859_1);
    List<String> flags = List.of("-mtriple=" + triple, "-mcpu=" + cpu, "-mattr=" + features);
    List<String> theirs = theirs(input, flags);
    String outcome =
        theirs == null
            ? "llc fails otherwise"
            : theirs.equals(ours)
                ? (ours.isEmpty() ? "both accept" : "same messages")
                : theirs.isEmpty()
                    ? "differ: false alarm"
                    : ours.isEmpty() ? "differ: missed" : "differ: messages";
    counts.merge(outcome, 1, Integer::sum);
    if (outcome.startsWith("differ")) {
      System.out.println(
          outcome + "\t" + theirs + "\t" + ours + "\t" + String.join(" ", flags) + " " + input);
    } else {
      Files.delete(input);
    }
  }

  private static String flag(String command, String name, String otherwise) {
    Matcher flag = Pattern.compile("-" + name + "[= ](\\S+)").matcher(command);
    return flag.find() ? flag.group(1) : otherwise;
  }

  /** The messages for the first function that has any, as llc stops there. */
  private static List<String> ours(String text, String triple, String cpu, String features) {
    ReadOptions options =
        new ReadOptions(
            Triple.parse(triple), cpu, features, Map.of(), Dialect.DEFAULT, Limits.DEFAULT);
    Source source = Source.of("input", text.getBytes(StandardCharsets.ISO_8859_1));
    for (MachineFunction function : MirReader.read(source, options, new HashSet<>()).functions()) {
      List<Violation> violations = MachineVerifier.verify(function);
      if (!violations.isEmpty()) {
        return violations.stream().map(Violation::message).toList();
      }
    }
    return List.of();
  }

  /** llc's messages, or null if it crashes or cannot read the input. */
  private static List<String> theirs(Path input, List<String> flags) throws Exception {
    List<String> command = new ArrayList<>(List.of(LLC, "-run-pass=none", "-filetype=null"));
    command.addAll(flags);
    command.add(input.toString());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("LLVM_DISABLE_SYMBOLIZATION", "1");
    Process llc = builder.start();
    String output = new String(llc.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
    boolean finished = llc.waitFor() == 0 || output.contains("machine code errors");
    return finished
        ? MESSAGE.matcher(output).results().map(match -> match.group(1)).toList()
        : null;
  }
}
