package dev.wavesmith.rules.wait;

import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.analysis.ControlFlow;

/**
 * Carries a scoreboard along every path of a function. Blocks are visited in reverse post order,
 * and again whenever more may be in flight on entry, until nothing changes. A block's last visit so
 * sees the worst of all paths. Blocks that cannot be reached are not visited.
 */
public final class WaitFlow {
  /** Takes the scoreboard from the start of a block to its end. */
  public interface Visitor {
    void visit(MachineBlock block);
  }

  private final Scoreboard board;
  private final Order<MachineBlock> order;

  public WaitFlow(WaitModel model) {
    board = new Scoreboard(model);
    order = model.function.analysis(ControlFlow.ORDER);
  }

  /** The one scoreboard, which each visit finds set to the start of its block. */
  public Scoreboard board() {
    return board;
  }

  public void run(Visitor visitor) {
    FixedPoint<MachineBlock, Queues.Snapshot> flow = FixedPoint.inRounds(order);
    flow.setAll(() -> Queues.BLANK);
    board.enterFunction();
    if (!order.blocks().isEmpty()) {
      flowInto(order.blocks().get(0), flow);
    }
    flow.run(
        (block, entry) -> {
          board.queues.restore(entry);
          visitor.visit(block);
          for (MachineBlock successor : block.successors()) {
            flowInto(successor, flow);
          }
        });
  }

  private void flowInto(MachineBlock block, FixedPoint<MachineBlock, Queues.Snapshot> flow) {
    if (board.queues.isBlank()) {
      return;
    }
    Queues.Snapshot entry = flow.require(block);
    if (entry == Queues.BLANK) {
      flow.set(block, board.queues.snapshot());
    } else if (board.queues.mergeInto(entry)) {
      flow.revisit(block);
    }
  }
}
