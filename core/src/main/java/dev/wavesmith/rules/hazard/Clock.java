package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;

/** What the distance between two instructions is counted in. */
enum Clock {
  /** One for each instruction, and N + 1 for {@code s_nop N}. */
  WAIT_STATES,
  VALU_INSTRUCTIONS,
  /** ALU instructions that write a scalar register. */
  SCALAR_WRITES,
  /** No distance is enough: only certain instructions end the hazard. */
  NONE;

  /** How far an instruction advances this clock. What inline assembly holds is not known. */
  int ticks(MachineInstruction instruction) {
    return switch (this) {
      case WAIT_STATES -> waitStates(instruction);
      case VALU_INSTRUCTIONS -> instruction.has(Trait.VALU) ? 1 : 0;
      case SCALAR_WRITES -> writesScalar(instruction) ? 1 : 0;
      case NONE -> 0;
    };
  }

  private static int waitStates(MachineInstruction instruction) {
    if (instruction.is(Op.S_NOP)) {
      int longest = instruction.function().target().gpu().longestNop();
      return (int) (instruction.operand(0).immediate() & (longest - 1)) + 1;
    }
    return takesTime(instruction) ? 1 : 0;
  }

  /** Whether the instruction is sure to give code. */
  static boolean takesTime(MachineInstruction instruction) {
    return !instruction.has(Trait.META)
        && !instruction.is(Op.BUNDLE)
        && !instruction.isInlineAssembly();
  }

  private static boolean writesScalar(MachineInstruction instruction) {
    if (!instruction.has(Trait.SALU) && !instruction.has(Trait.VALU)) {
      return false;
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      PhysicalRegister written = Operands.WRITES.pick(instruction, i);
      if (written != null && Operands.Bank.SCALAR.has(written)) {
        return true;
      }
    }
    return false;
  }
}
