package dev.wavesmith.rules.wait;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.flow.BlockGraph;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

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
  private final BlockGraph graph;

  public WaitFlow(WaitModel model) {
    board = new Scoreboard(model);
    graph = BlockGraph.of(model.function);
  }

  /** The one scoreboard, which each visit finds set to the start of its block. */
  public Scoreboard board() {
    return board;
  }

  public BlockGraph graph() {
    return graph;
  }

  public void run(Visitor visitor) {
    int end = graph.blocks().size() + 1;
    Queues.@Nullable Snapshot[] entries = new Queues.Snapshot[end + 1];
    board.enterFunction();
    if (!board.queues.isBlank()) {
      entries[1] = board.queues.snapshot();
    }
    BitSet due = new BitSet();
    due.set(1, end);
    for (int node = due.nextSetBit(0); node >= 0; node = next(due, node)) {
      due.clear(node);
      MachineBlock block = graph.block(node);
      board.queues.restore(entries[node]);
      visitor.visit(block);
      if (board.queues.isBlank()) {
        continue;
      }
      for (MachineBlock successor : block.successors()) {
        int following = graph.node(successor);
        Queues.Snapshot entry = entries[following];
        if (entry == null) {
          entries[following] = board.queues.snapshot();
        }
        if (entry == null || board.queues.mergeInto(entry)) {
          due.set(following);
        }
      }
    }
  }

  private static int next(BitSet due, int node) {
    int later = due.nextSetBit(node + 1);
    return later >= 0 ? later : due.nextSetBit(0);
  }
}
