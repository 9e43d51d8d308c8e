package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;

/** Reads from finished code where expert scheduling is turned on and off. */
final class SchedulingMode {
  private SchedulingMode() {}

  static boolean mayBecomeExpert(MachineFunction function) {
    if (Counter.areSplit(function.target())) {
      for (MachineBlock block : function.blocks()) {
        for (MachineInstruction at = block.first(); at != null; at = at.next()) {
          if (mayBeExpertAfter(at, false)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** A value that is not known may be that of expert mode. */
  static boolean mayBeExpertAfter(MachineInstruction instruction, boolean before) {
    if (!instruction.has(Trait.SOPK) || !instruction.opcode().operation().startsWith("S_SETREG_")) {
      return before;
    }
    long field = instruction.operand(1).immediate();
    long offset = HardwareRegister.OFFSET.get(field);
    long width = HardwareRegister.SIZE_MINUS_ONE.get(field) + 1L;
    if (HardwareRegister.ID.get(field) != HardwareRegister.SCHEDULING_MODE
        || offset > 1
        || offset + width <= 1) {
      return before;
    }
    Operand value = valueOf(instruction);
    return !value.isImmediate() || (value.immediate() << offset & WaitModel.EXPERT_MODE) != 0;
  }

  /** The operand of a {@code s_setreg}, or the one that was just moved into its register. */
  private static Operand valueOf(MachineInstruction setreg) {
    PhysicalRegister register = setreg.operand(0).physical();
    for (MachineInstruction at = setreg.previous();
        register != null && at != null && !at.has(Trait.CALL);
        at = at.previous()) {
      if (at.writes(register)) {
        return at.is(Op.S_MOV_B32) ? at.operand(1) : setreg.operand(0);
      }
    }
    return setreg.operand(0);
  }
}
