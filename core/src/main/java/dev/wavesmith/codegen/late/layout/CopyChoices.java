package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.flow.Dominators;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.analysis.ControlFlow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says where the layout should copy a tail: where the copies let more blocks fall through than the
 * one place for the original would.
 */
final class CopyChoices {
  /** A copy must save this share of a jump for each entry of the function. */
  private static final double LEAST_GAIN = 0.02;

  private final Chains chains;
  private final Frequencies frequencies;
  private final Tails tails;
  private final Dominators<MachineBlock> towardsExits;

  CopyChoices(MachineFunction function, Chains chains, Tails tails) {
    this.chains = chains;
    this.frequencies = chains.frequencies;
    this.tails = tails;
    towardsExits = function.analysis(ControlFlow.POST_DOMINATORS);
  }

  /**
   * The blocks of each run of two or more triangles, with the join to which each usually skips.
   * Their branches tend to agree, so the joins stay in line and the sides get copies.
   */
  Map<MachineBlock, MachineBlock> runsOfTriangles(MachineFunction function) {
    Map<MachineBlock, MachineBlock> inRuns = new HashMap<>();
    Map<MachineBlock, MachineBlock> topByJoin = new HashMap<>();
    for (MachineBlock block : function.blocks()) {
      MachineBlock join = block.successors().size() == 2 ? joinAfter(block) : null;
      if (join != null
          && Frequencies.probability(block, join) >= 0.5
          && tails.isCopyable(join)
          && othersTakeCopies(join, block)) {
        topByJoin.put(join, block);
        MachineBlock above = topByJoin.get(block);
        if (above != null) {
          inRuns.put(above, block);
          inRuns.put(block, join);
        }
      }
    }
    return inRuns;
  }

  private @Nullable MachineBlock joinAfter(MachineBlock block) {
    for (MachineBlock successor : block.successors()) {
      if (towardsExits.dominates(successor, block)) {
        return successor;
      }
    }
    return null;
  }

  private static boolean othersTakeCopies(MachineBlock tail, MachineBlock except) {
    for (MachineBlock predecessor : tail.predecessors()) {
      if (predecessor != except && !Tails.canTakeCopy(predecessor, tail)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether copies can serve the other ways into a tail that follows this block. Unless the tail
   * ends the function, all that are unplaced must take one, and each needs a successor of its own
   * to fall into.
   */
  boolean canServeOthers(MachineBlock block, MachineBlock tail) {
    if (!tails.isCopyable(tail)) {
      return false;
    }
    boolean isEnd = tail.successors().isEmpty();
    int copies = 0;
    for (MachineBlock other : tail.predecessors()) {
      if (other == block || !chains.isInRegion(other) || (chains.isPlaced(other) && !isEnd)) {
        continue;
      }
      if (Tails.canTakeCopy(other, tail)) {
        copies++;
      } else if (!isEnd && !branchesAlike(block, other)) {
        return false;
      }
    }
    return copies > 0 && (isEnd || copies < tail.successors().size());
  }

  private static boolean branchesAlike(MachineBlock block, MachineBlock other) {
    return block.successors().size() > 1
        && other.successors().size() == block.successors().size()
        && !block.successors().contains(other)
        && block.successors().containsAll(other.successors());
  }

  /**
   * Whether fewer jumps are taken if a copied tail follows the block, than if another successor
   * does that has this probability.
   */
  boolean pays(MachineBlock block, MachineBlock tail, double otherProbability) {
    double saved = frequencies.of(block, tail) - frequencies.of(block) * otherProbability;
    List<MachineBlock> onward = chains.freeSuccessors(tail);
    if (!onward.isEmpty()) {
      saved += savedAfter(block, tail, onward);
    }
    return saved >= LEAST_GAIN * frequencies.of(block.function().entry());
  }

  /** The jumps out of the tail when it stands once, less those out of it and a copy. */
  private double savedAfter(MachineBlock block, MachineBlock tail, List<MachineBlock> onward) {
    double viaCopy = 0;
    for (MachineBlock other : tail.predecessors()) {
      if (other != block && chains.isInRegion(other) && !chains.isPlaced(other)) {
        viaCopy = Math.max(viaCopy, frequencies.of(other, tail));
      }
    }
    double all = frequencies.of(tail);
    double rarer = Math.min(viaCopy, Math.max(all - viaCopy, 0));
    double busier = Math.max(viaCopy, all - viaCopy);
    double open = chains.openProbability(tail);
    MachineBlock join = joinAfter(tail);
    double main = 0;
    if (join != null && onward.contains(join)) {
      main = Frequencies.probability(tail, join);
      if (main <= open / 2 || chains.hasBetterClaimant(tail, join)) {
        // The side comes between the tail and the join.
        return all * main - (rarer * open + busier * main);
      }
    } else {
      for (MachineBlock successor : onward) {
        main = Math.max(main, Frequencies.probability(tail, successor));
      }
    }
    return all * (open - main) - (rarer * main + busier * (open - main));
  }
}
