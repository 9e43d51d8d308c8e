package dev.wavesmith.conformance;

import dev.wavesmith.isa.Triple;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.machine.verify.Violation;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the verifier's messages with llc's, on each MIR file of a folder and on mutants of it.
 *
 * <p>Usage: {@code conformance/program MirVerifying FOLDER|ARCHIVE MIN_PERCENT [MUTANTS_PER_FILE
 * [SEED]]}. Without mutants it takes each file as it is. Each difference is printed, and its input
 * kept in a temporary folder. It fails on a false alarm, and if too few of the inputs that llc
 * finds fault with get the same messages.
 */
public final class MirVerifying {
  private static final Pattern MESSAGE =
      Pattern.compile("\\*\\*\\* Bad machine code: (.*) \\*\\*\\*");
  private static final Pattern INSTRUCTION =
      Pattern.compile("(?m)^ +[^;\\s][^;\\n]*\\b[A-Z]\\w+.*$");
  private static final Pattern OPERAND =
      Pattern.compile("%\\d+(\\.\\w+)?|\\$\\w+|(?<= )-?\\d+(?=,|$)|\\bs\\d+\\b|(?<=:)[a-z]\\w+");

  private enum Outcome {
    BOTH_ACCEPT,
    FALSE_ALARM,
    SAME_MESSAGES,
    OTHER_MESSAGES,
    MISSED,
    /** Our reader refuses the input. */
    UNREADABLE,
    /** llc cannot read the input, or crashes. */
    LLC_FAILS
  }

  private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
  private final Path kept = Files.createTempDirectory("verifier");

  private MirVerifying() throws IOException {}

  public static void main(String[] args) throws IOException {
    MirVerifying run = new MirVerifying();
    double floor = Double.parseDouble(args[1]);
    int mutants = args.length > 2 ? Integer.parseInt(args[2]) : 0;
    long seed = args.length > 3 ? Long.parseLong(args[3]) : 1;
    Llvm.mirFiles(Path.of(args[0])).parallelStream()
        .forEach(file -> run.visit(file, mutants, seed));
    System.out.println(run.counts);
    int same = run.countOf(Outcome.SAME_MESSAGES);
    int faulty = same + run.countOf(Outcome.OTHER_MESSAGES) + run.countOf(Outcome.MISSED);
    System.out.printf("%d of %d faulty inputs get the same messages.%n", same, faulty);
    boolean holds =
        run.countOf(Outcome.FALSE_ALARM) == 0 && faulty > 0 && 100.0 * same >= floor * faulty;
    System.exit(holds ? 0 : 1);
  }

  private synchronized int countOf(Outcome outcome) {
    return counts.getOrDefault(outcome, 0);
  }

  private void visit(Path file, int mutants, long seed) {
    // Each file has a generator of its own, so that the order of the threads does not matter.
    Random random = new Random(31 * seed + file.getFileName().toString().hashCode());
    try {
      String text = Files.readString(file, StandardCharsets.ISO_8859_1);
      for (int i = 0; i < Math.max(1, mutants); i++) {
        count(compare(file, text, mutants == 0 ? text : mutate(oneFunction(text, random), random)));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private synchronized void count(Outcome outcome) {
    counts.merge(outcome, 1, Integer::sum);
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

  private Outcome compare(Path file, String original, String text) throws IOException {
    String command = original.lines().filter(line -> line.contains("RUN:")).findFirst().orElse("");
    String triple = flag(command, "mtriple", "amdgcn");
    String cpu = flag(command, "mcpu", "");
    String features = flag(command, "mattr", "");
    List<String> ours;
    try {
      ours = ours(text, triple, cpu, features);
    } catch (InputError | IllegalArgumentException unreadable) {
      return Outcome.UNREADABLE;
    }
    Path input = Files.createTempFile(kept, file.getFileName().toString(), ".mir");
    Files.writeString(input, text, StandardCharsets.ISO_8859_1);
    List<String> flags = List.of("-mtriple=" + triple, "-mcpu=" + cpu, "-mattr=" + features);
    List<String> theirs = theirs(input, flags);
    if (theirs == null || theirs.equals(ours)) {
      Files.delete(input);
      return theirs == null
          ? Outcome.LLC_FAILS
          : ours.isEmpty() ? Outcome.BOTH_ACCEPT : Outcome.SAME_MESSAGES;
    }
    Outcome outcome =
        theirs.isEmpty()
            ? Outcome.FALSE_ALARM
            : ours.isEmpty() ? Outcome.MISSED : Outcome.OTHER_MESSAGES;
    System.out.println(
        outcome + "\t" + theirs + "\t" + ours + "\t" + String.join(" ", flags) + " " + input);
    return outcome;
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
  private static @Nullable List<String> theirs(Path input, List<String> flags) throws IOException {
    List<String> arguments = new ArrayList<>(flags);
    arguments.addAll(List.of("-run-pass=none", "-filetype=null", input.toString()));
    Llvm.Result llc = Llvm.run("llc", arguments);
    return llc.succeeded() || llc.output().contains("machine code errors")
        ? MESSAGE.matcher(llc.output()).results().map(match -> match.group(1)).toList()
        : null;
  }
}
