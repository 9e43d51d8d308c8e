package dev.wavesmith.codegen.emit;

import dev.wavesmith.flow.Cycle;
import dev.wavesmith.flow.Cycles;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.mc.TextOutput;
import org.jspecify.annotations.Nullable;

/** The comments beside a block's label: its IR name, and its place among the loops. */
final class BlockComments {
  private final int functionNumber;
  private final TextOutput text;
  private final Cycles<MachineBlock> loops;

  BlockComments(MachineFunction function, int functionNumber, TextOutput text) {
    this.functionNumber = functionNumber;
    this.text = text;
    loops = function.analysis(ControlFlow.LOOPS);
  }

  void describe(MachineBlock block) {
    if (!block.name().isEmpty()) {
      text.comment("%" + block.name());
    }
    Cycle<MachineBlock> loop = loops.innermost(block);
    if (loop == null) {
      return;
    }
    int depth = loop.depth();
    if (loop.header() != block) {
      text.comment("  in Loop: Header=" + name(loop) + " Depth=" + depth);
      return;
    }
    describeParent(loop.parent(), depth - 1);
    String kind = loop.children().isEmpty() ? "This Inner" : "This";
    text.comment("=>" + "  ".repeat(depth - 1) + kind + " Loop Header: Depth=" + depth);
    describeChildren(loop, depth + 1);
  }

  private void describeParent(@Nullable Cycle<MachineBlock> parent, int depth) {
    if (parent != null) {
      describeParent(parent.parent(), depth - 1);
      text.comment("  ".repeat(depth) + "Parent Loop " + name(parent) + " Depth=" + depth);
    }
  }

  private void describeChildren(Cycle<MachineBlock> loop, int depth) {
    for (Cycle<MachineBlock> child : loop.children()) {
      text.comment("  ".repeat(depth) + "Child Loop " + name(child) + " Depth " + depth);
      describeChildren(child, depth + 1);
    }
  }

  private String name(Cycle<MachineBlock> loop) {
    return "BB" + functionNumber + "_" + loop.header().number();
  }
}
