package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Paths.Edge;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts runs into blocks, and joins them. */
final class Blocks {
  private final Paths paths;
  private final Lifted lifted;
  private final MachineFunction function;

  private Blocks(Paths paths) {
    this.paths = paths;
    lifted = paths.lifted;
    function = lifted.function();
  }

  static Lifted build(Paths paths) {
    new Blocks(paths).build();
    paths.calls.join();
    return paths.lifted;
  }

  private void build() {
    List<Edge> edges = paths.edges;
    @Nullable MachineInstruction[] destinations = new MachineInstruction[edges.size()];
    BitSet leaders = new BitSet();
    List<MachineInstruction> roots = new ArrayList<>();
    for (int i = 0; i < destinations.length; i++) {
      MachineInstruction destination = destination(edges.get(i));
      destinations[i] = destination;
      if (destination != null) {
        leaders.set(destination.id());
        if (edges.get(i).from() == null) {
          roots.add(destination);
        }
      }
    }
    if (roots.isEmpty()) {
      return;
    }
    boolean startsAtRoot = paths.runs.firstEntry().getValue().instructions.get(0) == roots.get(0);
    MachineBlock fork = roots.size() > 1 || !startsAtRoot ? function.newBlock() : null;
    for (Run run : paths.runs.values()) {
      cut(run, leaders);
    }
    for (int i = 0; i < destinations.length; i++) {
      MachineInstruction from = edges.get(i).from();
      MachineInstruction to = destinations[i];
      if (from != null && to != null) {
        join(from, to.block());
      } else if (fork != null && to != null) {
        boolean startsAsFunction = paths.entries.get(i) || function.info().entryFunction;
        fork.addSuccessor(startsAsFunction ? to.block() : afterWait(to.block()));
      }
    }
  }

  private @Nullable MachineInstruction destination(Edge edge) {
    Run run = paths.runAt(edge.to());
    MachineInstruction found = run == null ? null : run.at(edge.to().offset(), lifted);
    MachineInstruction from = edge.from();
    if (found == null && from != null && !lifted.isGuessed(from)) {
      lifted.obstacles.add(new Obstacle(Obstacle.Kind.BRANCH_INTO_INSTRUCTION, from));
    }
    return found;
  }

  private void cut(Run run, BitSet leaders) {
    MachineBlock block = function.newBlock();
    boolean hasEnded = false;
    for (int i = 0; i < run.instructions.size(); i++) {
      MachineInstruction instruction = run.instructions.get(i);
      if (hasEnded || (i > 0 && leaders.get(instruction.id()))) {
        MachineBlock next = function.newBlock();
        block.addSuccessor(next);
        block = next;
      }
      block.append(instruction);
      hasEnded = paths.fallsThrough.get(instruction.id());
    }
  }

  private static void join(MachineInstruction from, MachineBlock to) {
    MachineBlock block = from.block();
    if (!block.successors().contains(to)) {
      block.addSuccessor(to);
    }
    // The first edge of a branch is the one that it takes.
    if (from.has(Trait.BRANCH)
        && from.opcode().operandCount() > 0
        && from.opcode().operand(0).kind() == OperandKind.BLOCK
        && from.operand(0).isImmediate()) {
      from.replaceOperand(0, Operand.block(to));
    }
  }

  /** Only a function's entry is where its caller's loads may be in flight. */
  private MachineBlock afterWait(MachineBlock root) {
    MachineBlock block = function.newBlock();
    InstructionBuilder.at(block, null, WaitForm.IDLE.opcode());
    block.addSuccessor(root);
    return block;
  }
}
