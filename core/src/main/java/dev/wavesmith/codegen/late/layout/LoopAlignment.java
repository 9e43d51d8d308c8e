package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.flow.Cycle;
import dev.wavesmith.flow.Cycles;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * On gfx10 and gfx11, starts a loop of two or three cache lines on a line, so that it stays in the
 * four lines of the instruction cache. For three, it also has the prefetcher keep two lines behind.
 */
final class LoopAlignment {
  private static final int LINE = 64;
  private static final double COLD = 0.2;
  private static final int TWO_LINES_BEHIND = 1;
  private static final int ONE_LINE_BEHIND = 2;

  private LoopAlignment() {}

  static void run(MachineFunction function, Cycles<MachineBlock> loops, Frequencies frequencies) {
    Target target = function.target();
    if (!target.has(Feature.INST_PREFETCH_MODES) || target.has(Feature.INST_FWD_PREFETCH_BUG)) {
      return;
    }
    for (MachineBlock block : function.blocks()) {
      Cycle<MachineBlock> loop = loops.innermost(block);
      MachineBlock before = block.previous();
      if (loop == null || before == null) {
        continue;
      }
      long alignment = prepare(loop, loops);
      double frequency = frequencies.of(block);
      boolean isHot =
          frequency
              >= COLD * Math.max(frequencies.of(function.entry()), frequencies.of(loop.header()));
      // The padding is run only by what falls into the block.
      if (alignment > 1
          && isHot
          && (!before.successors().contains(block)
              || frequencies.of(before, block) <= COLD * frequency)) {
        block.alignment = alignment;
      }
    }
  }

  /** Gives the alignment that suits a loop, and steers the prefetcher round it if need be. */
  private static long prepare(Cycle<MachineBlock> loop, Cycles<MachineBlock> loops) {
    if (loop.header().alignment > 1) {
      return loop.header().alignment;
    }
    long size = 0;
    for (MachineBlock block : loop.blocks()) {
      size += block.alignment / 2;
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        size += CodeSize.of(at);
        if (size > 3 * LINE) {
          return 1;
        }
      }
    }
    if (size > 2 * LINE && !isSteeredFromOutside(loop)) {
      steerPrefetcher(loops.preheader(loop), onlyExit(loop));
    }
    return size > LINE ? LINE : 1;
  }

  private static boolean isSteeredFromOutside(Cycle<MachineBlock> loop) {
    for (Cycle<MachineBlock> outer = loop.parent(); outer != null; outer = outer.parent()) {
      MachineBlock exit = onlyExit(outer);
      if (exit != null && isPrefetch(firstCode(exit))) {
        return true;
      }
    }
    return false;
  }

  private static void steerPrefetcher(
      @Nullable MachineBlock preheader, @Nullable MachineBlock exit) {
    if (preheader == null || exit == null) {
      return;
    }
    Opcode prefetch = Opcode.of(Op.S_INST_PREFETCH);
    MachineInstruction end = preheader.firstTerminator();
    if (!isPrefetch(end == null ? preheader.last() : end.previous())) {
      InstructionBuilder.at(preheader, end, prefetch)
          .immediate(TWO_LINES_BEHIND)
          .debugLocation(null);
    }
    MachineInstruction start = firstCode(exit);
    if (!isPrefetch(start)) {
      InstructionBuilder.at(exit, start, prefetch).immediate(ONE_LINE_BEHIND).debugLocation(null);
    }
  }

  /** The target of the only edge that leaves the loop. */
  private static @Nullable MachineBlock onlyExit(Cycle<MachineBlock> loop) {
    Set<MachineBlock> members = new HashSet<>(loop.blocks());
    List<MachineBlock> exits = new ArrayList<>();
    for (MachineBlock block : loop.blocks()) {
      exits.addAll(block.successors());
    }
    exits.removeAll(members);
    return exits.size() == 1 ? exits.get(0) : null;
  }

  private static @Nullable MachineInstruction firstCode(MachineBlock block) {
    MachineInstruction first = block.first();
    while (first != null && first.isDebug()) {
      first = first.next();
    }
    return first;
  }

  private static boolean isPrefetch(@Nullable MachineInstruction instruction) {
    return instruction != null && instruction.is(Op.S_INST_PREFETCH);
  }
}
