package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import org.jspecify.annotations.Nullable;

/**
 * A way from one routine into the code of another, or a call of the routine itself.
 *
 * @param returnRegister what holds the address to come back to, unless the convention says so
 */
public record Link(
    Kind kind, MachineInstruction from, Address to, @Nullable PhysicalRegister returnRegister) {
  /** How control gets there. */
  public enum Kind {
    /** A call of a function or a kernel that puts the return address where the convention does. */
    CALL,
    /** Any other call. */
    SUBROUTINE,
    /** A branch, a tail call, or running off the end. */
    JUMP
  }

  /** The routine whose code it enters. */
  public Routine target() {
    return to.host();
  }
}
