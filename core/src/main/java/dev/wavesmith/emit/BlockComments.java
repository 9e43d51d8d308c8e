package dev.wavesmith.emit;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.flow.BlockGraph;
import dev.wavesmith.machine.flow.Loop;
import dev.wavesmith.machine.flow.Loops;
import dev.wavesmith.mc.TextOutput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The comments beside a block's label: its IR name, and its place among the loops. */
final class BlockComments {
  private final int functionNumber;
  private final TextOutput text;
  private final Loops loops;
  private final Map<Loop, List<Loop>> children = new HashMap<>();

  BlockComments(MachineFunction function, int functionNumber, TextOutput text) {
    this.functionNumber = functionNumber;
    this.text = text;
    BlockGraph graph = BlockGraph.of(function);
    loops = new Loops(function, graph);
    for (MachineBlock block : graph.blocks()) {
      Loop loop = loops.innermost(block);
      if (loop != null && loop.header() == block) {
        children.put(loop, new ArrayList<>());
        if (loop.parent() != null) {
          children(loop.parent()).add(loop);
        }
      }
    }
  }

  void describe(MachineBlock block) {
    if (!block.name().isEmpty()) {
      text.comment("%" + block.name());
    }
    Loop loop = loops.innermost(block);
    if (loop == null) {
      return;
    }
    int depth = depth(loop);
    if (loop.header() != block) {
      text.comment("  in Loop: Header=" + name(loop) + " Depth=" + depth);
      return;
    }
    describeParent(loop.parent(), depth - 1);
    String kind = children(loop).isEmpty() ? "This Inner" : "This";
    text.comment("=>" + "  ".repeat(depth - 1) + kind + " Loop Header: Depth=" + depth);
    describeChildren(loop, depth + 1);
  }

  private void describeParent(@Nullable Loop parent, int depth) {
    if (parent != null) {
      describeParent(parent.parent(), depth - 1);
      text.comment("  ".repeat(depth) + "Parent Loop " + name(parent) + " Depth=" + depth);
    }
  }

  private void describeChildren(Loop loop, int depth) {
    for (Loop child : children(loop)) {
      text.comment("  ".repeat(depth) + "Child Loop " + name(child) + " Depth " + depth);
      describeChildren(child, depth + 1);
    }
  }

  private List<Loop> children(Loop loop) {
    return Objects.requireNonNull(children.get(loop));
  }

  private static int depth(Loop loop) {
    int depth = 0;
    for (Loop around = loop; around != null; around = around.parent()) {
      depth++;
    }
    return depth;
  }

  private String name(Loop loop) {
    return "BB" + functionNumber + "_" + loop.header().number();
  }
}
