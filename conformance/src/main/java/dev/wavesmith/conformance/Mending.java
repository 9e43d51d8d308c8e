package dev.wavesmith.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.Options;
import dev.wavesmith.asm.syntax.Host;
import dev.wavesmith.check.Checks;
import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.fix.Mended;
import dev.wavesmith.fix.Mender;
import dev.wavesmith.fix.Scope;
import dev.wavesmith.isa.Target;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.rules.wait.CounterSimulation;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Strips every wait and no-op from llc's assembly and mends it. The result must pass the checker
 * and the independent simulation, have no more waits than llc wrote, differ in nothing else, and
 * keep each address that is relative to the program counter. LLVM's assembler and linker judge the
 * last.
 *
 * <p>Usage: {@code conformance/mending}, which passes a folder of LLVM's files for each GPU.
 */
public final class Mending {
  private static final int PATHS = 20;
  private static final Pattern WAIT = Pattern.compile("\ts_wait(?!_event).*");
  private static final Pattern NOP = Pattern.compile("\t[sv]_nop\\b.*");
  private static final Pattern ADDEND =
      Pattern.compile("(@(?:rel32|gotpcrel32)@(?:lo|hi)\\+)(\\d+)");
  private static final Pattern LISTED = Pattern.compile("\t(\\w+) ?(.*?) *// ([0-9A-F]+): (.*)");

  private static final Host NO_FILES =
      new Host() {
        @Override
        public @Nullable File find(String name, String includer) {
          return null;
        }

        @Override
        public void print(String line) {}
      };
  private static final Options OPTIONS =
      new Options(Dialect.DEFAULT, Limits.DEFAULT, Strictness.STRICT, 6, Map.of(), NO_FILES, false);

  private final Path folder;
  private final Target target;
  private final Map<String, List<MachineInstruction>> compiled = new HashMap<>();
  private final List<String> faults = new ArrayList<>();

  private String figures = "";

  private Mending(Path folder) {
    this.folder = folder;
    target = Target.parse(folder.getFileName().toString());
  }

  public static void main(String[] folders) {
    List<Mending> runs = Stream.of(folders).map(folder -> new Mending(Path.of(folder))).toList();
    runs.parallelStream().forEach(Mending::run);
    for (Mending run : runs) {
      System.out.println(run.figures);
      run.faults.stream().limit(10).forEach(fault -> System.out.println("  FAIL " + fault));
    }
    long passed = runs.stream().filter(run -> run.faults.isEmpty()).count();
    System.out.println("mending " + passed + "/" + runs.size());
    System.exit(passed == runs.size() && passed > 0 ? 0 : 1);
  }

  private void run() {
    try {
      judge();
    } catch (Exception failure) {
      faults.add(folder + ": " + failure);
    }
  }

  private void judge() throws Exception {
    String theirs = Files.readString(folder.resolve("k.s"));
    String stripped = strip(theirs);
    String ours = mend(stripped);
    Files.writeString(folder.resolve("stripped.s"), stripped);
    Files.writeString(folder.resolve("mended.s"), ours);
    require(mend(ours).equals(ours), "a second run changes the text");
    require(withoutTiming(ours).equals(withoutTiming(theirs)), "more than timing differs");
    require(count(WAIT, ours) <= count(WAIT, theirs), "it has more waits than llc wrote");
    for (Finding finding : Checks.USUAL.of(assemble(ours))) {
      require(!finding.isError(), finding.place() + ": " + finding.message());
    }
    readFlatAccesses();
    int faulty = simulate(stripped).size();
    require(faulty > 0, "the simulation accepts the stripped code");
    faults.addAll(simulate(ours));
    List<String> addresses = addresses(folder.resolve("k.hsaco"));
    require(!addresses.isEmpty(), "no address was found to compare");
    require(addresses(link("mended")).equals(addresses), "an address has left its target");
    figures =
        String.format(
            "%-8s waits %4d (llc %4d), no-ops %3d (llc %3d), %d addresses, %d functions were faulty",
            target.processorId(),
            count(WAIT, ours),
            count(WAIT, theirs),
            count(NOP, ours),
            count(NOP, theirs),
            addresses.size(),
            faulty);
  }

  private void require(boolean holds, String fault) {
    if (!holds) {
      faults.add(fault);
    }
  }

  /** An addend counts the bytes since its s_getpc_b64, so it loses those that are stripped. */
  private static String strip(String text) {
    StringBuilder out = new StringBuilder();
    int lost = 0;
    for (String line : text.lines().toList()) {
      if (WAIT.matcher(line).matches() || NOP.matcher(line).matches()) {
        lost += 4;
        continue;
      }
      lost = line.contains("s_getpc_b64") ? 0 : lost;
      Matcher addend = ADDEND.matcher(line);
      boolean hasAddend = addend.find();
      out.append(
          hasAddend
              ? addend.replaceFirst("$1" + (Integer.parseInt(addend.group(2)) - lost))
              : line);
      out.append('\n');
    }
    return out.toString();
  }

  private static String withoutTiming(String text) {
    return strip(text).replaceAll("\ts_(clause|delay_alu) .*\n", "");
  }

  private static long count(Pattern kind, String text) {
    return text.lines().filter(line -> kind.matcher(line).matches()).count();
  }

  private String mend(String text) {
    Mended mended =
        Mender.mend(new Host.File("k.s", text.getBytes(UTF_8)), target, OPTIONS, Scope.USUAL);
    mended.diagnostics().forEach(each -> require(!each.isError(), each.render()));
    return new String(mended.changes().get(0).after(), UTF_8);
  }

  private Program assemble(String text) {
    return Objects.requireNonNull(
        Program.assemble(Source.of("k.s", text), target, OPTIONS, new Diagnostics()),
        "it does not assemble");
  }

  /** Assembly does not say where a flat access goes, so the simulation gets that from llc's MIR. */
  private void readFlatAccesses() throws IOException {
    Source mir = Source.of("final.mir", Files.readAllBytes(folder.resolve("final.mir")));
    ReadOptions options = ReadOptions.of(target, Dialect.DEFAULT, Limits.DEFAULT);
    for (MachineFunction function : MirReader.read(mir, options, new HashSet<>()).functions()) {
      compiled.put(function.name(), flatAccesses(function));
    }
  }

  private List<String> simulate(String text) {
    Program program = assemble(text);
    Lifter lifter = new Lifter(program);
    List<String> found = new ArrayList<>();
    for (Routine routine : program.routines()) {
      MachineFunction function = lifter.lift(routine).function();
      List<MachineInstruction> accesses = flatAccesses(function);
      List<MachineInstruction> known = Objects.requireNonNull(compiled.get(routine.name()));
      require(accesses.size() == known.size(), routine.name() + " has other accesses than its MIR");
      for (int i = 0; i < accesses.size(); i++) {
        accesses.get(i).setMemoryOperands(known.get(i).memoryOperands());
      }
      String fault = CounterSimulation.findFault(function, 1, PATHS);
      if (fault != null) {
        found.add(fault);
      }
    }
    return found;
  }

  private static List<MachineInstruction> flatAccesses(MachineFunction function) {
    List<MachineInstruction> all = new ArrayList<>();
    function.blocks().forEach(block -> block.forEach(all::add));
    all.removeIf(instruction -> !instruction.opcode().name().startsWith("FLAT_"));
    return all;
  }

  private Path link(String name) throws Exception {
    String base = folder.resolve(name).toString();
    String cpu = "-mcpu=" + target.processorId();
    llvm(
        "llvm-mc",
        "-triple=amdgcn-amd-amdhsa",
        cpu,
        "-filetype=obj",
        base + ".s",
        "-o",
        base + ".o");
    llvm("ld.lld", "-shared", base + ".o", "-o", base + ".hsaco");
    return Path.of(base + ".hsaco");
  }

  /** What each s_getpc_b64 and the addition after it come to, as a symbol and an offset. */
  private static List<String> addresses(Path codeObject) throws Exception {
    TreeMap<Long, String> symbols = new TreeMap<>();
    for (String line :
        llvm("llvm-nm", "-n", "--defined-only", codeObject.toString()).lines().toList()) {
      String[] words = line.split(" ", -1);
      if (!words[1].equalsIgnoreCase("a")) {
        symbols.put(Long.parseUnsignedLong(words[0], 16), words[2]);
      }
    }
    List<String> targets = new ArrayList<>();
    long counter = -1;
    for (String line : llvm("llvm-objdump", "-d", codeObject.toString()).lines().toList()) {
      Matcher listed = LISTED.matcher(line);
      if (!listed.matches()) {
        continue;
      }
      if (listed.group(1).equals("s_getpc_b64")) {
        counter = Long.parseLong(listed.group(3), 16) + 4;
      } else if (counter >= 0 && listed.group(1).matches("s_add(_co)?_u32")) {
        long address = counter + (int) Long.parseLong(listed.group(4).split(" ", -1)[1], 16);
        Map.Entry<Long, String> symbol = symbols.floorEntry(address);
        targets.add(
            symbol == null ? "none" : symbol.getValue() + "+" + (address - symbol.getKey()));
        counter = -1;
      }
    }
    return targets;
  }

  private static String llvm(String tool, String... arguments) throws IOException {
    return Llvm.run(tool, List.of(arguments)).requireOutput();
  }
}
