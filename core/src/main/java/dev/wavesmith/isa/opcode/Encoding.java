package dev.wavesmith.isa.opcode;

import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Role;
import org.jspecify.annotations.Nullable;

/**
 * A MIR opcode together with its form in one family, and the role that each operand plays there.
 */
public final class Encoding {
  private final Opcode opcode;
  private final Form form;
  private final @Nullable Form second;
  private final Role[] roles;
  private final int inSecond;

  /** {@code inSecond} has a bit for each operand that belongs to the second half of a pair. */
  Encoding(Opcode opcode, Form form, @Nullable Form second, Role[] roles, int inSecond) {
    this.opcode = opcode;
    this.form = form;
    this.second = second;
    this.roles = roles;
    this.inSecond = inSecond;
  }

  public Opcode opcode() {
    return opcode;
  }

  /** The form, or that of the first half of a dual-issue pair. */
  public Form form() {
    return form;
  }

  /** The form of a pair's second half, or null if it is no pair. */
  public @Nullable Form second() {
    return second;
  }

  /** The role of an operand, or {@link Role#NONE} if no encoding has a use for it. */
  public Role role(int operand) {
    return roles[operand];
  }

  public boolean isInSecond(int operand) {
    return (inSecond >> operand & 1) != 0;
  }

  /**
   * The half of an instruction that holds an operand: the instruction itself, unless it is a pair.
   */
  public Instruction half(int operand, Instruction instruction) {
    return isInSecond(operand) ? instruction.second() : instruction;
  }
}
