package dev.wavesmith.api;

import dev.wavesmith.info.FunctionReport;
import dev.wavesmith.info.Mix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What an {@link Inspector} found in the code of one kernel or function.
 *
 * @param name its symbol; for code that has none, its section
 * @param kernel what its descriptor and metadata declare, if it has a descriptor
 * @param codeBytes the size of the instructions that it can reach
 * @param undecodedWords the words among them that are no known instruction; the other figures leave
 *     out what those do
 * @param used the registers up to the highest that it names
 * @param mostLive the most registers that hold a needed value at one time
 * @param instructions how many instructions it has of each kind, with an entry for every kind
 * @param loops each loop before those inside it
 */
public record FunctionInfo(
    String name,
    Optional<Kernel> kernel,
    long codeBytes,
    int undecodedWords,
    Registers used,
    Registers mostLive,
    Map<InstructionKind, Integer> instructions,
    List<Loop> loops) {

  /** Copies the collections. */
  public FunctionInfo {
    instructions = inOrder(instructions);
    loops = List.copyOf(loops);
  }

  /** Each instruction is of one kind. */
  public enum InstructionKind {
    /** A matrix multiplication. */
    MATRIX,
    /** Any other vector arithmetic. */
    VALU,
    /** A transcendental function, such as a reciprocal. */
    TRANS,
    /** Scalar arithmetic. */
    SALU,
    /** A vector access to memory. */
    VMEM,
    /** An access to LDS. */
    LDS,
    /** A scalar access to memory. */
    SMEM,
    /** An export. */
    EXPORT,
    /** A branch, a call or a return. */
    BRANCH,
    /** A wait for a counter. */
    WAIT,
    /** A no-op. */
    NOP,
    /** Anything else, such as a barrier. */
    OTHER
  }

  /**
   * One loop.
   *
   * @param place where it starts: {@code FILE:LINE}, or without a source {@code SYMBOL+OFFSET}
   * @param depth 1 if no other loop holds it
   * @param instructions its instructions, with those of the loops inside it
   */
  public record Loop(String place, int depth, Map<InstructionKind, Integer> instructions) {
    /** Copies the map. */
    public Loop {
      instructions = inOrder(instructions);
    }
  }

  static FunctionInfo of(FunctionReport report) {
    List<Loop> loops = new ArrayList<>();
    for (FunctionReport.LoopReport loop : report.loops) {
      loops.add(new Loop(report.placeOf(loop.header()), loop.depth(), countsOf(loop.mix())));
    }
    return new FunctionInfo(
        report.name(),
        Optional.ofNullable(report.lifted.routine().kernel())
            .map(kernel -> Contents.kernelOf(kernel, report.lifted.program())),
        report.codeBytes,
        report.undecodedWords,
        Registers.of(report.used),
        Registers.of(report.mostLive()),
        countsOf(report.mix),
        loops);
  }

  private static Map<InstructionKind, Integer> countsOf(Mix mix) {
    Map<InstructionKind, Integer> counts = new EnumMap<>(InstructionKind.class);
    for (Mix.Kind kind : Mix.Kind.values()) {
      counts.put(InstructionKind.valueOf(kind.name()), mix.count(kind));
    }
    return counts;
  }

  private static Map<InstructionKind, Integer> inOrder(Map<InstructionKind, Integer> counts) {
    return Collections.unmodifiableMap(new TreeMap<>(counts));
  }
}
