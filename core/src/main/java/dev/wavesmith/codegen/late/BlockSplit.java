package dev.wavesmith.codegen.late;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.machine.analysis.ReservedRegisters;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Splits a block of allocated code in two. */
public final class BlockSplit {
  private BlockSplit() {}

  /** Moves an instruction and all after it to a new block, which the old one falls into. */
  public static MachineBlock before(MachineInstruction start) {
    MachineBlock head = start.block();
    MachineBlock tail = head.function().newBlockAfter(head);
    for (MachineInstruction at = start; at != null; ) {
      MachineInstruction next = at.nextOutsideBundle();
      tail.moveBefore(null, at);
      at = next;
    }
    List<MachineBlock> successors = List.copyOf(head.successors());
    for (int i = 0; i < successors.size(); i++) {
      tail.addSuccessor(successors.get(i), head.probability(i));
    }
    for (MachineBlock successor : successors) {
      head.removeSuccessor(successor);
    }
    head.addSuccessor(tail);
    addLiveIns(tail);
    return tail;
  }

  /** Lists each live register as the code names it, or in dwords if only some of it is live. */
  private static void addLiveIns(MachineBlock block) {
    RegisterSet live = RegisterSet.declaredAfter(block);
    Set<PhysicalRegister> named = new LinkedHashSet<>();
    for (MachineBlock successor : block.successors()) {
      for (MachineBlock.LiveIn liveIn : successor.liveIns()) {
        named.add(liveIn.register());
      }
    }
    for (MachineInstruction at = block.last(); at != null; at = at.previous()) {
      live.removeWrites(at);
      named.removeIf(register -> !live.hasPartOf(register));
      live.addReads(at);
      for (Operand operand : at.operands()) {
        PhysicalRegister register = operand.physical();
        if (register != null
            && operand.readsRegister()
            && !at.isDebug()
            && !ReservedRegisters.isAlwaysReserved(register)) {
          named.add(register);
        }
      }
    }
    Set<PhysicalRegister> listed = new LinkedHashSet<>();
    for (PhysicalRegister register : named) {
      if (live.hasAllOf(register)) {
        listed.add(register);
        continue;
      }
      for (int unit = register.firstUnit(); unit + 2 <= register.endUnit(); unit += 2) {
        PhysicalRegister part = PhysicalRegister.covering(unit, 2);
        if (part != null && live.hasPartOf(part)) {
          listed.add(part);
        }
      }
    }
    for (PhysicalRegister register : listed) {
      boolean isPart = false;
      for (PhysicalRegister other : listed) {
        isPart |= other != register && other.contains(register);
      }
      if (!isPart) {
        block.addLiveIn(register);
      }
    }
  }
}
