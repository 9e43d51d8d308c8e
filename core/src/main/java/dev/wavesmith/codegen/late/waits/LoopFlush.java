package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.flow.Cycle;
import dev.wavesmith.flow.Cycles;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.wait.Scoreboard;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitFlow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Waits before a loop for the loads that only the code before it makes. Inside the loop the same
 * wait would also hold up the loop's own accesses, on every turn.
 */
final class LoopFlush {
  private static final List<Counter> MEMORY = List.of(Counter.LOAD, Counter.SAMPLE, Counter.BVH);

  private final Target target;
  private final Scoreboard board;
  private final Cycles<MachineBlock> loops;

  /** The counters to flush, as decided on the first visit of each preheader. */
  private final IdentityHashMap<MachineBlock, List<Counter>> decisions = new IdentityHashMap<>();

  LoopFlush(MachineFunction function, WaitFlow flow) {
    target = function.target();
    board = flow.board();
    loops = function.analysis(ControlFlow.LOOPS);
  }

  /** Adds what the end of a block should wait for. */
  void addTo(Wait wait, MachineBlock block) {
    Cycle<MachineBlock> loop =
        block.successors().size() == 1 ? loops.innermost(block.successors().get(0)) : null;
    if (loop == null || loops.preheader(loop) != block) {
      return;
    }
    List<Counter> counters = decisions.get(block);
    if (counters == null) {
      counters = new Survey(loop).countersToFlush();
      decisions.put(block, counters);
    }
    for (Counter counter : counters) {
      if (board.outstanding(counter) > 0) {
        wait.add(counter, 0);
      }
    }
  }

  /** What a loop does with memory and with vector registers. */
  private final class Survey {
    private final BitSet used = new BitSet();
    private final BitSet loadedFromMemory = new BitSet();
    private final BitSet loadedFromLds = new BitSet();
    private boolean loads;
    private boolean stores;
    private boolean storesToLds;
    private boolean usesEarlierMemoryLoad;
    private boolean usesEarlierLdsLoad;
    private boolean usesOwnLdsLoad;

    Survey(Cycle<MachineBlock> loop) {
      for (MachineBlock block : loop.blocks()) {
        boolean storesSinceBarrier = false;
        for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
          storesSinceBarrier |= at.has(Trait.DS) && at.has(Trait.STORE);
          storesSinceBarrier &= !at.is(Op.S_BARRIER);
          noteUses(at);
          noteLoads(at);
        }
        storesToLds |= storesSinceBarrier;
      }
    }

    private void noteUses(MachineInstruction instruction) {
      for (int i = 0; i < instruction.operandCount(); i++) {
        Operand operand = instruction.operand(i);
        PhysicalRegister register = operand.physical();
        if (register == null || !register.isVector() || operand.isDef() || operand.isDebug()) {
          continue;
        }
        for (int unit = register.firstUnit(); unit < register.endUnit(); unit++) {
          used.set(unit);
          usesOwnLdsLoad |= loadedFromLds.get(unit);
          boolean fromMemory = false;
          for (int k = 0; k < MEMORY.size(); k++) {
            fromMemory |= board.holds(MEMORY.get(k), unit);
          }
          usesEarlierMemoryLoad |= fromMemory;
          usesEarlierLdsLoad |= !fromMemory && board.holds(Counter.DS, unit);
        }
      }
    }

    private void noteLoads(MachineInstruction instruction) {
      boolean isMemory = MemoryAccess.reachesMemory(instruction);
      loads |= isMemory && instruction.has(Trait.LOAD);
      stores |= isMemory && instruction.has(Trait.STORE);
      boolean readsLds = instruction.has(Trait.DS) && !instruction.has(Trait.STORE);
      if (instruction.has(Trait.LOAD) && (isMemory || readsLds)) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          PhysicalRegister register = instruction.operand(i).physical();
          if (register != null && instruction.operand(i).isDef()) {
            (isMemory ? loadedFromMemory : loadedFromLds)
                .set(register.firstUnit(), register.endUnit());
          }
        }
      }
    }

    List<Counter> countersToFlush() {
      List<Counter> counters = new ArrayList<>();
      boolean wouldStall =
          loads
              ? target.has(Feature.VMEM_WRITE_VGPR_IN_ORDER)
              : stores && !target.has(Feature.VSCNT);
      if (usesEarlierMemoryLoad && wouldStall && !used.intersects(loadedFromMemory)) {
        counters.addAll(MEMORY);
      }
      // What one turn reads from LDS for the next is no obstacle.
      if (usesEarlierLdsLoad && Counter.areSplit(target) && !usesOwnLdsLoad && !storesToLds) {
        counters.add(Counter.DS);
      }
      return counters;
    }
  }
}
