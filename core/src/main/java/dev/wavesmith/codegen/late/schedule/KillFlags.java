package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.machine.analysis.ReservedRegisters;

/** Marks the last use of each register in a block whose order has changed. */
final class KillFlags {
  private final ReservedRegisters reserved;

  KillFlags(MachineFunction function) {
    reserved = new ReservedRegisters(function);
  }

  void recompute(MachineBlock block) {
    RegisterSet live = RegisterSet.declaredAfter(block);
    MachineInstruction last = block.last();
    while (last != null) {
      MachineInstruction first = last.bundleStart();
      for (MachineInstruction at = first; at != null && at != last.next(); at = at.next()) {
        live.removeWrites(at);
      }
      if (first.is(Op.BUNDLE)) {
        mark(first, live, false);
      }
      for (MachineInstruction at = last; at != null && at != first.previous(); at = at.previous()) {
        if (!at.is(Op.BUNDLE) && !at.isDebug()) {
          mark(at, live, true);
        }
      }
      last = first.previous();
    }
  }

  private void mark(MachineInstruction instruction, RegisterSet live, boolean makesLive) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.physical();
      if (register != null && operand.readsRegister()) {
        boolean isLive = live.hasPartOf(register);
        if (makesLive) {
          live.add(register);
        }
        operand.setKill(!isLive && !reserved.isReserved(register));
      } else if (register != null && operand.isUse()) {
        operand.setKill(false);
      }
    }
  }
}
