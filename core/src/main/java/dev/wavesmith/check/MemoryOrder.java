package dev.wavesmith.check;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.wait.WaitForm;

/**
 * Says when a wait may order memory for other waves, which no rule can see. Accesses are summed up
 * as a set of kinds, one bit for each.
 */
final class MemoryOrder {
  static final int NOTHING = 0;

  private static final int SCALAR_LOAD = 1;
  private static final int LDS_LOAD = 2;
  private static final int VECTOR_LOAD = 4;

  /** A store, or a load with a cache policy, which may be that of a flag. */
  private static final int SIGNAL = 8;

  static final int ANYTHING = SCALAR_LOAD | LDS_LOAD | VECTOR_LOAD | SIGNAL;

  private MemoryOrder() {}

  static int kindsOf(MachineInstruction instruction) {
    if (!MemoryAccess.mayLoadOrStore(instruction)) {
      return NOTHING;
    } else if (MemoryAccess.mayStore(instruction)
        || instruction.immediateOr(OperandName.CPOL, 0) != 0) {
      return SIGNAL;
    } else if (MemoryAccess.isGenericFlat(instruction)) {
      return LDS_LOAD | VECTOR_LOAD;
    }
    return instruction.has(Trait.SMEM)
        ? SCALAR_LOAD
        : instruction.has(Trait.DS) ? LDS_LOAD : VECTOR_LOAD;
  }

  /**
   * Whether a wait between two sets of accesses may be there to keep their order. Plain loads of
   * one memory keep it by themselves, and what a plain scalar load reads does not change.
   */
  static boolean mayMatter(int before, int after) {
    int both = before | after;
    return before != NOTHING
        && after != NOTHING
        && ((both & SIGNAL) != 0 || (both & (LDS_LOAD | VECTOR_LOAD)) == (LDS_LOAD | VECTOR_LOAD));
  }

  /** Whether a wait before it may be part of a fence, or of a measurement. */
  static boolean isFence(MachineInstruction instruction) {
    return instruction.has(Trait.CALL)
        || instruction.has(Trait.ATOMIC_RETURN)
        || instruction.has(Trait.ATOMIC_NO_RETURN)
        || (instruction.has(Trait.SIDE_EFFECTS)
            && !instruction.has(Trait.VALU)
            && !instruction.is(Op.S_NOP)
            && !instruction.is(Op.S_DELAY_ALU)
            && !instruction.is(Op.S_CLAUSE)
            && !instruction.is(Op.S_SETPRIO)
            && WaitForm.of(instruction) == null);
  }
}
