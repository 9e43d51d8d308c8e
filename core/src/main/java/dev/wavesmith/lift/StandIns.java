package dev.wavesmith.lift;

import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.Hazards;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives the block that stands in for a callee as many wait states, and as many VALU instructions,
 * as every way through the callee has. If there is no such way, the block leads nowhere.
 */
final class StandIns {
  /** No hazard needs more wait states, or more VALU instructions, than these. */
  private static final int ENOUGH_WAIT_STATES = 32;

  private static final int ENOUGH_VALUS = 9;

  private StandIns() {}

  static void pad(Lifted lifted, Map<MachineBlock, MachineBlock> calleeOfStandIn) {
    int[] waitStates = shortest(lifted, calleeOfStandIn, Hazards::waitStates, ENOUGH_WAIT_STATES);
    int[] valus = shortest(lifted, calleeOfStandIn, at -> at.has(Trait.VALU) ? 1 : 0, ENOUGH_VALUS);
    int[] neverReturns = shortest(lifted, calleeOfStandIn, at -> 0, 1);
    int longest = lifted.function().target().gpu().longestNop();
    for (MachineBlock block : lifted.function().blocks()) {
      MachineBlock callee = calleeOfStandIn.get(block);
      if (callee == null) {
        continue;
      } else if (neverReturns[callee.number()] != 0) {
        block.removeSuccessor(block.successors().get(0));
        continue;
      }
      for (int i = 0; i < valus[callee.number()]; i++) {
        InstructionBuilder.at(block, null, Opcode.of(Op.V_NOP_e32));
      }
      for (int left = waitStates[callee.number()] - block.size(); left > 0; left -= longest) {
        InstructionBuilder.at(block, null, Opcode.of(Op.S_NOP))
            .immediate(Math.min(left, longest) - 1);
      }
    }
  }

  /**
   * For each block, the least cost from its start to the end of its function, or {@code enough} if
   * that is less. Each value only falls, so a block is visited at most that often.
   */
  private static int[] shortest(
      Lifted lifted,
      Map<MachineBlock, MachineBlock> calleeOfStandIn,
      ToIntFunction<MachineInstruction> cost,
      int enough) {
    int[] own = new int[lifted.function().blockNumberLimit()];
    int[] least = new int[own.length];
    Arrays.fill(least, enough);
    for (MachineBlock block : lifted.function().blocks()) {
      for (MachineInstruction at = block.first();
          at != null && own[block.number()] < enough && !calleeOfStandIn.containsKey(block);
          at = at.next()) {
        own[block.number()] += cost.applyAsInt(at);
      }
    }
    FixedPoint<MachineBlock, Integer> flow =
        FixedPoint.inRounds(Order.fromExits(lifted.function()));
    for (MachineInstruction exit : lifted.exits) {
      lower(exit.block(), own[exit.block().number()], least, flow);
    }
    flow.run(
        (block, fromHere) -> {
          for (MachineBlock before : block.predecessors()) {
            MachineBlock standIn = standInAfter(before, calleeOfStandIn);
            if (standIn == null) {
              int through = calleeOfStandIn.containsKey(before) ? 0 : own[before.number()];
              lower(before, through + fromHere, least, flow);
            } else {
              MachineBlock callee = calleeOfStandIn.getOrDefault(standIn, standIn);
              int rest = least[callee.number()] + least[standIn.number()];
              lower(before, own[before.number()] + rest, least, flow);
            }
          }
        });
    return least;
  }

  /** The stand-in of the call that ends a block, which is its last successor; or null. */
  private static @Nullable MachineBlock standInAfter(
      MachineBlock block, Map<MachineBlock, MachineBlock> calleeOfStandIn) {
    int count = block.successors().size();
    MachineBlock last = block.successors().get(count - 1);
    return calleeOfStandIn.containsKey(last) ? last : null;
  }

  private static void lower(
      MachineBlock block, int cost, int[] least, FixedPoint<MachineBlock, Integer> flow) {
    if (cost < least[block.number()]) {
      least[block.number()] = cost;
      flow.set(block, cost);
    }
  }
}
