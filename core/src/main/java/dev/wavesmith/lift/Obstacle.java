package dev.wavesmith.lift;

import dev.wavesmith.machine.MachineInstruction;

/** Something at an instruction that ends a path wrongly, or that the lifter cannot see through. */
public record Obstacle(Kind kind, MachineInstruction instruction) {
  /** What is in the way. */
  public enum Kind {
    /** What follows is the end of the section, data, or a kernel. */
    RUNS_OFF,
    /** What follows is another function. */
    RUNS_INTO_FUNCTION,
    /** A branch to the very end of its function, which compilers write where none is taken. */
    BRANCH_TO_END,
    BRANCH_OUTSIDE,
    BRANCH_INTO_INSTRUCTION,
    UNKNOWN_JUMP,
    /** A call whose callee is not known, or that is nested too deeply in subroutines. */
    UNKNOWN_CALL,
    /** A call of a function whose returns are not followed, since it has so many. */
    TOO_MANY_RETURNS,
    RELATIVE_REGISTER,
    /** Words that are no instruction of the GPU. They are lifted as {@code s_nop 0}. */
    UNKNOWN_INSTRUCTION
  }
}
