package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.RegisterSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions of one block that may be reordered among themselves. */
final class Region {
  final MachineBlock block;

  /** The lone instructions and the bundles, without debug instructions. */
  final MachineInstruction[] instructions;

  /** The instruction after them, if there is one. */
  final @Nullable MachineInstruction boundary;

  /** The register units that are live at the end of the block. */
  final RegisterSet liveOut;

  private final List<MachineInstruction> order = new ArrayList<>(0);

  Region(
      List<MachineInstruction> instructions,
      @Nullable MachineInstruction boundary,
      RegisterSet liveOut) {
    block = instructions.get(0).block();
    this.instructions = instructions.toArray(new MachineInstruction[0]);
    this.boundary = boundary;
    this.liveOut = liveOut;
  }

  /** Notes the new order, in which debug instructions follow what they followed before. */
  void plan(Node[] nodes) {
    for (Node node : nodes) {
      order.add(node.instruction);
      for (MachineInstruction at = node.instruction.nextOutsideBundle();
          at != null && at.isDebug();
          at = at.next()) {
        order.add(at);
      }
    }
  }

  /** Moves the instructions as planned. The regions of a block must do so from first to last. */
  void rearrange() {
    for (int i = 0; i < order.size(); i++) {
      block.moveBefore(boundary, order.get(i));
    }
  }
}
