package dev.wavesmith.info;

import dev.wavesmith.flow.Cycle;
import dev.wavesmith.flow.Cycles;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Lifter;
import dev.wavesmith.lift.Obstacle;
import dev.wavesmith.lift.Place;
import dev.wavesmith.lift.Program;
import dev.wavesmith.lift.RegisterUse;
import dev.wavesmith.lift.Routine;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.Sizes;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The facts about one kernel, function or piece of code, which each format then shows. */
public final class FunctionReport {
  /**
   * One loop.
   *
   * @param depth 1 if no other loop holds it
   * @param mix its instructions, with those of the loops inside it
   */
  public record LoopReport(MachineBlock header, int depth, Mix mix) {}

  final Program program;
  public final Lifted lifted;
  final MachineFunction function;
  final String name;
  final String kind;
  public final long codeBytes;

  /** The words on its paths that are no known instruction. The figures leave out what they do. */
  public final int undecodedWords;

  public final Registers used;
  final Pressure pressure;
  public final Mix mix;
  public final List<LoopReport> loops = new ArrayList<>();
  final List<Argument> arguments;

  /** Null unless a descriptor leads here. */
  final @Nullable Resources resources;

  private final Cycles<MachineBlock> nest;

  private FunctionReport(Program program, Lifted lifted) {
    this.program = program;
    this.lifted = lifted;
    Routine routine = lifted.routine();
    function = lifted.function();
    name = nameOf(routine);
    kind = routine.kind().name().toLowerCase(Locale.ROOT);
    codeBytes = bytesOf(lifted);
    undecodedWords = undecodedWordsOf(lifted);
    Map<RegisterFile, RegisterUse> uses = RegisterUse.of(lifted);
    used =
        new Registers(
            Objects.requireNonNull(uses.get(RegisterFile.VGPR)).count(),
            Objects.requireNonNull(uses.get(RegisterFile.AGPR)).count(),
            Objects.requireNonNull(uses.get(RegisterFile.SGPR)).count());
    pressure = function.analysis(Pressure.ANALYSIS);
    mix = new Mix(function.blocks());
    Kernel kernel = routine.kernel();
    Node metadata = kernel == null || kernel.metadata() == null ? Node.map() : kernel.metadata();
    arguments = Argument.listIn(metadata);
    resources =
        kernel == null ? null : new Resources(routine.target(), kernel.descriptor(), metadata);
    nest = function.analysis(ControlFlow.LOOPS);
    listLoops();
  }

  /** Each loop comes before those inside it, wherever its header stands. */
  private void listLoops() {
    Map<Cycle<MachineBlock>, List<Cycle<MachineBlock>>> inside = new HashMap<>();
    List<Cycle<MachineBlock>> outermost = new ArrayList<>();
    for (MachineBlock block : function.blocks()) {
      Cycle<MachineBlock> loop = nest.innermost(block);
      if (loop != null && loop.header() == block) {
        Cycle<MachineBlock> parent = loop.parent();
        (parent == null ? outermost : inside.computeIfAbsent(parent, unused -> new ArrayList<>()))
            .add(loop);
      }
    }
    outermost.forEach(loop -> list(loop, inside));
  }

  private void list(
      Cycle<MachineBlock> loop, Map<Cycle<MachineBlock>, List<Cycle<MachineBlock>>> inside) {
    loops.add(new LoopReport(loop.header(), loop.depth(), new Mix(loop.blocks())));
    inside.getOrDefault(loop, List.of()).forEach(inner -> list(inner, inside));
  }

  /** The reports on those routines of a program that have code and a wanted name. */
  public static List<FunctionReport> on(Program program, Predicate<String> isWanted) {
    List<FunctionReport> reports = new ArrayList<>();
    Lifter lifter = new Lifter(program);
    for (Routine routine : program.routines()) {
      Lifted lifted = isWanted.test(nameOf(routine)) ? lifter.lift(routine) : null;
      if (lifted != null && !lifted.function().blocks().isEmpty()) {
        reports.add(new FunctionReport(program, lifted));
      }
    }
    return reports;
  }

  private static String nameOf(Routine routine) {
    return routine.name().isEmpty() ? routine.code().section().name() : routine.name();
  }

  /** The copies of a subroutine share their bytes. */
  private static long bytesOf(Lifted lifted) {
    Set<Integer> offsets = new HashSet<>();
    long bytes = 0;
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at : block) {
        bytes += lifted.size(at) > 0 && offsets.add(lifted.offset(at)) ? lifted.size(at) : 0;
      }
    }
    return bytes;
  }

  private static int undecodedWordsOf(Lifted lifted) {
    Set<Integer> offsets = new HashSet<>();
    int bytes = 0;
    for (Obstacle obstacle : lifted.obstacles()) {
      MachineInstruction at = obstacle.instruction();
      if (obstacle.kind() == Obstacle.Kind.UNKNOWN_INSTRUCTION && offsets.add(lifted.offset(at))) {
        bytes += lifted.size(at);
      }
    }
    return Sizes.divideUp(bytes, Integer.BYTES);
  }

  /** A sentence on the words that did not decode; empty if all did. */
  String caveat() {
    if (undecodedWords == 0) {
      return "";
    }
    return (undecodedWords == 1 ? "1 word" : undecodedWords + " words")
        + " did not decode, so the registers in use and the counts of instructions may be wrong";
  }

  public String name() {
    return name;
  }

  public Registers mostLive() {
    return pressure.peak();
  }

  Target target() {
    return lifted.routine().target();
  }

  int loopDepth(MachineBlock block) {
    return nest.depth(block);
  }

  /** Where a block starts: {@code FILE:LINE}, or else {@code SYMBOL+OFFSET}. */
  public String placeOf(MachineBlock block) {
    MachineInstruction first = block.first();
    return first == null ? name : placeOf(first);
  }

  String placeOf(MachineInstruction instruction) {
    Place place = lifted.place(instruction);
    if (place == null) {
      return name;
    }
    Span span = place.span();
    Span written = span == null ? null : span.original();
    return written == null ? place.label() : written.source().name() + ":" + written.line();
  }

  /** The target, the size and the occupancy in one line. */
  String summary() {
    String text =
        target().processorId()
            + ", wave"
            + target().waveSize()
            + ", "
            + codeBytes
            + " bytes of code";
    if (resources == null) {
      return text;
    }
    List<String> limiters = resources.limiters();
    return text
        + (", " + resources.occupancy() + " of " + resources.waveSlots + " waves on a SIMD")
        + (limiters.isEmpty() ? "" : ", limited by " + String.join(" and ", limiters));
  }
}
