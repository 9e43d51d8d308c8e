package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.flow.Cycle;
import dev.wavesmith.flow.Cycles;
import dev.wavesmith.flow.Order;
import dev.wavesmith.ir.Attributes;
import dev.wavesmith.machine.BlockExit;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.analysis.ControlFlow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Orders the blocks so that likely edges fall through and each loop stays together: inner loops
 * first, then outer ones, then the function. A tiny block is copied where that saves jumps.
 */
public final class PlaceBlocks implements FunctionPass {

  public static final PassInfo INFO = PassInfo.of("block-placement", PlaceBlocks::new);

  @Override
  public void run(MachineFunction function, PassContext context) {
    if (function.blocks().size() < 2 || !context.optimizes(function)) {
      return;
    }
    Attributes attributes = function.ir().attributes();
    boolean prefersSmall = attributes.has("optsize") || attributes.has("minsize");
    boolean mayMerge = function.blocks().size() > 3;
    Order<MachineBlock> order = function.analysis(ControlFlow.ORDER);
    Cycles<MachineBlock> loops = function.analysis(ControlFlow.LOOPS);
    List<Cycle<MachineBlock>> innerFirst = new ArrayList<>(loops.all());
    Collections.reverse(innerFirst);

    Frequencies frequencies = new Frequencies(function, order, innerFirst);
    Chains chains =
        new Chains(function, loops, frequencies, new Tails(copyLimit(context, prefersSmall)));
    for (Cycle<MachineBlock> loop : innerFirst) {
      new LoopLayout(chains, loops, loop).run(prefersSmall || loop.header() == function.entry());
    }
    List<MachineBlock> layout =
        chains.join(new LinkedHashSet<>(function.blocks()), function.entry()).blocks;
    MachineBlock[] formerNext = new MachineBlock[function.blockNumberLimit()];
    for (MachineBlock block : function.blocks()) {
      formerNext[block.number()] = block.next();
    }
    function.setLayout(layout);
    for (MachineBlock block : function.blocks()) {
      Branches.update(block, formerNext[block.number()]);
    }
    if (mayMerge) {
      jumpToJoins(function, loops);
    }
    if (!prefersSmall) {
      for (MachineBlock block : function.blocks()) {
        Branches.branchToLikelier(block);
      }
      LoopAlignment.run(function, loops, frequencies);
    }
  }

  /** Of a conditional branch and a jump, lets the jump go to the later join of the same loop. */
  private static void jumpToJoins(MachineFunction function, Cycles<MachineBlock> loops) {
    for (MachineBlock join : function.blocks()) {
      Cycle<MachineBlock> loop = loops.innermost(join);
      if (join.predecessors().size() < 2 || (loop != null && loop.header() == join)) {
        continue;
      }
      for (MachineBlock block : join.predecessors()) {
        BlockExit exit = BlockExit.of(block);
        if (exit != null && exit.taken() == join && loops.innermost(block) == loop) {
          Branches.swapWays(block, exit);
        }
      }
    }
  }

  /** The most instructions that a block may have if it is to be copied. */
  private static int copyLimit(PassContext context, boolean prefersSmall) {
    return prefersSmall ? 1 : context.optimizationLevel() >= 3 ? 4 : 2;
  }
}
