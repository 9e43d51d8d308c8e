package dev.wavesmith.rules;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;

/**
 * How calls and returns look in code that was lifted together with its callees. No convention
 * applies to those: the rules see the other side, as after a branch.
 */
public final class Jumps {
  private Jumps() {}

  /** Leaves of a call only that it reads its address and writes its link. */
  public static void follow(MachineInstruction call) {
    call.setOpcode(Opcode.of(Op.S_GETPC_B64));
  }

  public static boolean isFollowedCall(MachineInstruction instruction) {
    return instruction.is(Op.S_GETPC_B64)
        && instruction.operandCount() > 1
        && !instruction.operand(1).isImplicit();
  }

  /** Whether it is a call or a return whose block leads to where it goes. */
  public static boolean isFollowed(MachineInstruction instruction) {
    return isFollowedCall(instruction)
        || (instruction.is(Op.S_SETPC_B64_return) && !instruction.block().successors().isEmpty());
  }

  /** Whether it is no instruction of the input, but stands for the waits of a callee. */
  public static boolean isStandIn(MachineInstruction instruction) {
    return instruction.has(Trait.CALL) && instruction.operandCount() == 0;
  }
}
