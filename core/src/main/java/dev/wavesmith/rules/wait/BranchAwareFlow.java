package dev.wavesmith.rules.wait;

import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.machine.analysis.ScalarFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries a scoreboard along the paths of a function that can be taken. Hand-written code often
 * skips a load and its use on the same condition, and {@link WaitFlow} would mix the two ways.
 *
 * <p>A block keeps apart the ways into it that differ in what is in flight, each with the {@link
 * ScalarFacts} that hold on it, and follows a branch only where those allow. Ways that agree on
 * either are joined, as are all beyond the first few, so the work stays linear.
 */
final class BranchAwareFlow {
  private static final int MAX_WAYS = 6;
  private static final int PATIENCE = 3;

  /** One way into a block. */
  private static final class Way {
    final Queues.Snapshot inFlight;
    final ScalarFacts facts;
    boolean isDue = true;
    int visits;
    List<Need> needs = List.of();

    Way(Queues.Snapshot inFlight, ScalarFacts facts) {
      this.inFlight = inFlight;
      this.facts = facts;
    }
  }

  private final Scoreboard board;
  private final MachineBlock entry;
  private final FixedPoint<MachineBlock, List<Way>> flow;

  BranchAwareFlow(Scoreboard board, MachineFunction function) {
    this.board = board;
    entry = function.entry();
    flow = FixedPoint.earliestFirst(function.analysis(ControlFlow.ORDER));
  }

  /** Runs to a fixed point. The scan takes the board through a block, and lists what it lacks. */
  void run(Function<MachineBlock, List<Need>> scan) {
    board.queues.restore(Queues.BLANK);
    board.enterFunction();
    enter(entry, new ScalarFacts());
    flow.run(
        (block, ways) -> {
          for (int i = 0; i < ways.size(); i++) {
            if (ways.get(i).isDue) {
              visit(block, ways.get(i), scan);
            }
          }
        });
  }

  private List<Way> waysInto(MachineBlock block) {
    return Objects.requireNonNullElseGet(flow.at(block), ArrayList::new);
  }

  /** The needs of a block on all ways into it, in the order of its instructions. */
  List<Need> needsOf(MachineBlock block) {
    Map<MachineInstruction, List<Need>> byInstruction = new HashMap<>();
    for (Way way : waysInto(block)) {
      for (Need need : way.needs) {
        byInstruction.computeIfAbsent(need.instruction(), unused -> new ArrayList<>()).add(need);
      }
    }
    List<Need> all = new ArrayList<>();
    for (MachineInstruction at = block.first();
        at != null && !byInstruction.isEmpty();
        at = at.next()) {
      all.addAll(Objects.requireNonNullElse(byInstruction.remove(at), List.of()));
    }
    return all;
  }

  private void visit(MachineBlock block, Way way, Function<MachineBlock, List<Need>> scan) {
    way.isDue = false;
    way.visits++;
    board.queues.restore(way.inFlight);
    way.needs = scan.apply(block);
    ScalarFacts atEnd = way.facts.copy();
    atEnd.pass(block);
    for (MachineBlock successor : block.successors()) {
      ScalarFacts facts = atEnd.along(block, successor);
      if (facts != null) {
        enter(successor, facts);
      }
    }
  }

  private void enter(MachineBlock block, ScalarFacts facts) {
    List<Way> ways = waysInto(block);
    Way match = match(ways, facts);
    if (match == null) {
      ways.add(new Way(board.queues.snapshot(), facts));
      flow.set(block, ways);
      return;
    }
    boolean isMoreInFlight = board.queues.mergeInto(match.inFlight);
    if (match.facts.join(facts, match.visits > PATIENCE) || isMoreInFlight) {
      match.isDue = true;
      flow.revisit(block);
    }
  }

  private @Nullable Way match(List<Way> ways, ScalarFacts facts) {
    for (Way way : ways) {
      if (board.queues.isSameAs(way.inFlight)) {
        return way;
      }
    }
    for (Way way : ways) {
      if (way.facts.isSameAs(facts)) {
        return way;
      }
    }
    return ways.size() < MAX_WAYS ? null : ways.get(MAX_WAYS - 1);
  }
}
