package dev.wavesmith.machine.analysis;

import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.machine.Analysis;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import java.util.Arrays;

/**
 * The registers, virtual and physical, whose value some path is still to read. A write ends a value
 * in all lanes of the wave, whatever EXEC holds. A phi reads each input at the end of the block
 * that it comes from.
 *
 * <p>It keeps a set for the end of each block. For any other place, take that set back through the
 * block with {@link RegisterSet#stepBack}.
 */
public final class Liveness {
  /**
   * What one block does.
   *
   * @param reads what it reads before it writes it, its phis aside
   * @param writes all whose value it replaces
   */
  public record Effect(RegisterSet reads, RegisterSet writes) {
    public Effect() {
      this(new RegisterSet(), new RegisterSet());
    }
  }

  /** The liveness that follows from the operands. Kill flags and lists of live-ins play no part. */
  public static final Analysis<Liveness> ANALYSIS = Analysis.ofInstructions(Liveness::of);

  private final Effect[] effects;
  private final RegisterSet[] atEnds;

  /** The liveness that follows from the effects of the blocks, which are indexed by number. */
  public Liveness(MachineFunction function, Effect[] effects) {
    this.effects = effects;
    atEnds = new RegisterSet[effects.length];
    // A state is only what has become live at a block's start since its last visit. Passing on
    // whole sets would take cubic time in a deep nest of loops.
    FixedPoint<MachineBlock, RegisterSet> flow = FixedPoint.inRounds(Order.fromExits(function));
    for (MachineBlock block : function.blocks()) {
      atEnds[block.number()] = new RegisterSet();
      flow.set(block, effects[block.number()].reads.copy());
    }
    for (MachineBlock block : function.blocks()) {
      addPhiInputs(block, flow);
    }
    flow.run(
        (block, news) -> {
          RegisterSet taken = news.takeAll();
          for (MachineBlock predecessor : block.predecessors()) {
            addAtEnd(predecessor, taken, flow);
          }
        });
  }

  private static Liveness of(MachineFunction function) {
    Effect[] effects = new Effect[function.blockNumberLimit()];
    Arrays.setAll(effects, number -> new Effect());
    for (MachineBlock block : function.blocks()) {
      Effect effect = effects[block.number()];
      for (MachineInstruction at = block.last(); at != null; at = at.previous()) {
        effect.reads.stepBack(at);
        effect.writes.addWrites(at);
      }
    }
    return new Liveness(function, effects);
  }

  private void addPhiInputs(MachineBlock block, FixedPoint<MachineBlock, RegisterSet> flow) {
    for (MachineInstruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
      for (int i = 1; i + 1 < phi.operandCount(); i += 2) {
        if (phi.operand(i + 1).isBlock()) {
          RegisterSet input = new RegisterSet();
          input.addRead(phi.operand(i));
          addAtEnd(phi.operand(i + 1).block(), input, flow);
        }
      }
    }
  }

  private void addAtEnd(
      MachineBlock block, RegisterSet live, FixedPoint<MachineBlock, RegisterSet> flow) {
    RegisterSet news = atEnds[block.number()].addNew(live);
    news.removeAll(effects[block.number()].writes);
    if (!news.isEmpty()) {
      RegisterSet earlier = flow.require(block);
      if (earlier.isEmpty()) {
        flow.set(block, news);
      } else {
        // The block is due already.
        earlier.addAll(news);
      }
    }
  }

  /** A new set of what is live before the block's phis. */
  public RegisterSet atStart(MachineBlock block) {
    Effect effect = effects[block.number()];
    RegisterSet live = atEnd(block);
    live.removeAll(effect.writes);
    live.addAll(effect.reads);
    return live;
  }

  /** A new set of what is live after the block's last instruction. */
  public RegisterSet atEnd(MachineBlock block) {
    return atEnds[block.number()].copy();
  }
}
