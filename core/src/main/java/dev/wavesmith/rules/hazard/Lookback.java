package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Standing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first instruction of a {@link PairHazard} by walking back from the second, depth first
 * through the predecessors, until the rule's reach or an instruction that ends the hazard. Only
 * wait states are sure to bound that walk. With another clock, a walk that grows long is left to
 * the {@link PathSearch}.
 *
 * <p>LLVM enters each block once, so a long path can hide a short one, and it judges the shortest
 * distance by the last instruction that it found. A thorough search enters a block again on a
 * shorter path, and judges each pair by itself.
 */
final class Lookback {
  private static final int PATH_ENDS = -1;

  /** The state of a far search is a distance, and a mark in this unit. */
  private static final int ONE_MARK = 256;

  private record Entry(MachineBlock block, int distance, int mark) {}

  private final MachineFunction function;
  private final boolean thorough;
  private final @Nullable IssueWindow window;
  private final PathSearch paths;
  private final Deque<Entry> pending = new ArrayDeque<>();
  private final int[] enteredInSearch;
  private final int[] enteredAtDistance;
  private int searchNumber;
  private long stepsLeft;
  private @Nullable Encounter current;

  /** A thorough search keeps each finding that no other matches in both lack and standing. */
  private final List<Finding> kept = new ArrayList<>();

  /** The one pair that LLVM's search keeps. */
  private @Nullable Encounter nearest;

  /** Walks the window of issued instructions if one is given, and otherwise the function. */
  Lookback(
      MachineFunction function, boolean thorough, @Nullable IssueWindow window, PathSearch paths) {
    this.function = function;
    this.thorough = thorough;
    this.window = window;
    this.paths = paths;
    enteredInSearch = new int[function.blockNumberLimit()];
    enteredAtDistance = new int[function.blockNumberLimit()];
  }

  /** Adds what one operand of the second lacks to a list of findings. */
  void find(
      PairHazard rule,
      MachineInstruction second,
      int operand,
      @Nullable PhysicalRegister register,
      List<Finding> found) {
    if (current == null) {
      current = new Encounter(function.target(), thorough, second);
    }
    Encounter pair = current;
    pair.second = second;
    pair.operand = operand;
    pair.register = register;
    pair.distance = 0;
    pair.mark = 0;
    if (window != null) {
      walkWindow(rule, pair, window);
    } else if (!walkPaths(rule, pair)) {
      searchFar(rule, pair);
    }
    if (nearest != null) {
      if (rule.llvmJudgesLastSeen) {
        nearest.first = pair.first;
      }
      if (rule.shortfall(nearest) > 0) {
        found.add(rule.finding(nearest));
      }
      nearest = null;
    } else if (!kept.isEmpty()) {
      found.addAll(kept);
      kept.clear();
    }
  }

  private void walkWindow(PairHazard rule, Encounter pair, IssueWindow issued) {
    int reach = rule.reach(thorough);
    for (int age = 0; age < issued.size() && pair.distance < reach; age++) {
      MachineInstruction earlier = issued.get(age);
      int ticks = earlier == null ? 1 : step(rule, pair, earlier);
      if (ticks == PATH_ENDS) {
        return;
      }
      pair.distance += ticks;
    }
  }

  /** Tells whether the walk was short enough to finish. */
  private boolean walkPaths(PairHazard rule, Encounter pair) {
    searchNumber++;
    stepsLeft = rule.clock() == Clock.WAIT_STATES ? Long.MAX_VALUE : PathSearch.NEARBY;
    walkBlock(rule, pair, pair.second.block(), pair.second.previous());
    while (!pending.isEmpty() && --stepsLeft >= 0) {
      Entry entry = pending.pop();
      int number = entry.block.number();
      if (enteredInSearch[number] != searchNumber
          || ((thorough || rule.looksPastMatches) && entry.distance < enteredAtDistance[number])) {
        enteredInSearch[number] = searchNumber;
        enteredAtDistance[number] = entry.distance;
        pair.distance = entry.distance;
        pair.mark = thorough ? entry.mark : pair.mark;
        walkBlock(rule, pair, entry.block, entry.block.last());
      }
    }
    pending.clear();
    return stepsLeft >= 0;
  }

  private void walkBlock(
      PairHazard rule, Encounter pair, MachineBlock block, @Nullable MachineInstruction from) {
    int reach = rule.reach(thorough);
    for (MachineInstruction earlier = from; earlier != null; earlier = earlier.previous()) {
      int ticks = step(rule, pair, earlier);
      pair.distance += ticks;
      if (ticks == PATH_ENDS || pair.distance >= reach || --stepsLeft < 0) {
        return;
      }
    }
    List<MachineBlock> predecessors = block.predecessors();
    for (int i = predecessors.size() - 1; i >= 0; i--) {
      pending.push(new Entry(predecessors.get(i), pair.distance, pair.mark));
    }
  }

  /** Looks at one instruction, and gives the ticks that it takes. */
  private int step(PairHazard rule, Encounter pair, MachineInstruction earlier) {
    boolean conflicts = rule.conflicts(pair, earlier);
    if (conflicts) {
      keep(rule, pair);
    }
    return ticksPast(rule, pair, earlier, conflicts);
  }

  private static int ticksPast(
      PairHazard rule, Encounter pair, MachineInstruction earlier, boolean conflicts) {
    if (earlier.is(Op.BUNDLE)) {
      return 0;
    }
    boolean ends = (conflicts && rule.hidesEarlier(pair)) || rule.isEndedBy(earlier);
    return ends ? PATH_ENDS : rule.clock().ticks(earlier);
  }

  /** Asks for a pair that lacks anything, then for one that lacks more, until there is none. */
  private void searchFar(PairHazard rule, Encounter pair) {
    Object second = rule.whatMattersOf(pair);
    for (int least = 1; ; least = rule.shortfall(pair) + 1) {
      Pattern lacking = lacking(least, rule, pair);
      PathSearch.Match match =
          paths.findFar(
              rule.hasMarks() ? lacking : lacking.counting(),
              0,
              pair.second,
              List.of(rule, second, least));
      if (match == null) {
        return;
      }
      restore(pair, match.state());
      rule.conflicts(pair, match.first());
      if (nearest == null || rule.shortfall(pair) > rule.shortfall(nearest)) {
        nearest = null;
        keep(rule, pair);
      }
      if (rule.clock() == Clock.NONE) {
        return;
      }
    }
  }

  /** The rule as a pattern that finds the pairs that lack at least so much. */
  private Pattern lacking(int least, PairHazard rule, Encounter pair) {
    return (state, earlier) -> {
      restore(pair, state);
      boolean conflicts = rule.conflicts(pair, earlier);
      if (conflicts && rule.shortfall(pair) >= least) {
        return Pattern.FOUND;
      }
      int ticks = ticksPast(rule, pair, earlier, conflicts);
      return ticks == PATH_ENDS || pair.distance + ticks >= rule.reach(thorough)
          ? Pattern.SAFE
          : pair.mark * ONE_MARK + pair.distance + ticks;
    };
  }

  private static void restore(Encounter pair, int state) {
    pair.distance = state % ONE_MARK;
    pair.mark = state / ONE_MARK;
  }

  private void keep(PairHazard rule, Encounter pair) {
    if (!thorough) {
      keepAsLlvm(rule, pair);
    } else if (rule.shortfall(pair) > 0) {
      Finding finding = rule.finding(pair);
      for (Finding other : kept) {
        if (outdoes(other, finding)) {
          return;
        }
      }
      kept.removeIf(other -> outdoes(finding, other));
      kept.add(finding);
    }
  }

  private static boolean outdoes(Finding finding, Finding other) {
    return finding.missing() >= other.missing()
        && weight(finding.standing()) >= weight(other.standing());
  }

  private static int weight(Standing standing) {
    return standing.isRequired() ? 2 : standing == Standing.CAUTIOUS ? 0 : 1;
  }

  private void keepAsLlvm(PairHazard rule, Encounter pair) {
    int distance = pair.distance;
    if (nearest != null) {
      if (!rule.looksPastMatches) {
        distance = Math.min(distance, nearest.distance);
      } else if (rule.shortfall(pair) <= rule.shortfall(nearest)) {
        return;
      }
    }
    nearest = pair.copy();
    nearest.distance = distance;
  }
}
