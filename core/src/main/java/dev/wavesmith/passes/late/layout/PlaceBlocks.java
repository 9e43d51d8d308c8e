package dev.wavesmith.passes.late.layout;

import dev.wavesmith.ir.Attributes;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.flow.BlockGraph;
import dev.wavesmith.machine.flow.Loop;
import dev.wavesmith.machine.flow.Loops;
import dev.wavesmith.passes.Pass;
import dev.wavesmith.passes.PassContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Orders the blocks so that likely edges fall through and each loop stays together: inner loops
 * first, then outer ones, then the function. It neither copies nor merges the tails of blocks.
 */
public final class PlaceBlocks implements Pass {
  @Override
  public void run(MachineFunction function, PassContext context) {
    if (function.blocks().size() < 2 || !context.optimizes(function)) {
      return;
    }
    Attributes attributes = function.ir().attributes();
    boolean prefersSmall = attributes.has("optsize") || attributes.has("minsize");
    BlockGraph graph = BlockGraph.of(function);
    Loops loops = new Loops(function, graph);
    List<Loop> innerFirst = new ArrayList<>();
    for (MachineBlock block : graph.blocks()) {
      Loop loop = loops.innermost(block);
      if (loop != null && loop.header() == block) {
        innerFirst.add(loop);
      }
    }
    Collections.reverse(innerFirst);

    Frequencies frequencies = new Frequencies(function, graph, innerFirst);
    Chains chains = new Chains(function, frequencies);
    for (Loop loop : innerFirst) {
      new LoopLayout(chains, loops, loop).run(prefersSmall || loop.header() == function.entry());
    }
    MachineBlock[] formerNext = new MachineBlock[function.blockNumberLimit()];
    for (MachineBlock block : function.blocks()) {
      formerNext[block.number()] = block.next();
    }
    function.setLayout(
        chains.join(new LinkedHashSet<>(function.blocks()), function.entry()).blocks);
    for (MachineBlock block : function.blocks()) {
      Branches.update(block, formerNext[block.number()]);
      if (!prefersSmall) {
        Branches.branchToLikelier(block);
      }
    }
    if (!prefersSmall) {
      LoopAlignment.run(function, loops, frequencies);
    }
  }
}
