package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.flow.Cycle;
import dev.wavesmith.flow.Order;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import java.util.Arrays;
import java.util.List;

/**
 * How often each block runs for one entry of the function, from the probabilities of the edges. A
 * loop multiplies what enters it by its expected number of rounds; inner loops are measured first.
 */
final class Frequencies {
  /** The rounds of a loop that nothing leaves. */
  private static final double ENDLESS = 4096;

  private final Order<MachineBlock> order;
  private final double[] frequency;
  private final double[] rounds;

  /** The loops must be listed with each after those inside it. */
  Frequencies(
      MachineFunction function, Order<MachineBlock> order, List<Cycle<MachineBlock>> loops) {
    this.order = order;
    frequency = new double[function.blockNumberLimit()];
    rounds = new double[frequency.length];
    Arrays.fill(rounds, 1);
    for (Cycle<MachineBlock> loop : loops) {
      double returning = spread(loop.blocks());
      rounds[loop.header().number()] = returning < 1 - 1e-12 ? 1 / (1 - returning) : ENDLESS;
    }
    spread(order.blocks());
  }

  double of(MachineBlock block) {
    return frequency[block.number()];
  }

  double of(MachineBlock from, MachineBlock to) {
    return of(from) * probability(from, to);
  }

  static double probability(MachineBlock from, MachineBlock to) {
    return (double) from.probability(from.successors().indexOf(to)) / MachineBlock.CERTAIN;
  }

  /**
   * Sends one unit through blocks in reverse post order, and gives what comes back to the first.
   */
  private double spread(List<MachineBlock> blocks) {
    for (MachineBlock block : blocks) {
      frequency[block.number()] = 0;
    }
    MachineBlock first = blocks.get(0);
    frequency[first.number()] = 1;
    double returning = 0;
    for (MachineBlock block : blocks) {
      frequency[block.number()] *= rounds[block.number()];
      for (MachineBlock successor : block.successors()) {
        if (!order.isBackEdge(block, successor)) {
          frequency[successor.number()] += of(block, successor);
        } else if (successor == first) {
          returning += of(block, successor);
        }
      }
    }
    return returning;
  }
}
