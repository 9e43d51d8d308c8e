package dev.wavesmith.disasm;

import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;

/** Finds where a decoded instruction with a branch operand goes. */
public final class Branches {
  /** The role of a branch's operand, which counts words from the next instruction. */
  public static final Role OPERAND = Role.SIMM16;

  /** The high four bits of SOPK, SOP1 and SOPP, on every GPU. */
  private static final int STEERING_FORMATS = 0xb;

  private Branches() {}

  /**
   * Whether the word at an offset may start a branch or anything else that uses the program
   * counter. Most words do not, and this tells without decoding them.
   */
  public static boolean maySteer(byte[] code, int offset) {
    return (code[offset + Integer.BYTES - 1] & 0xff) >>> 4 == STEERING_FORMATS;
  }

  public static boolean isBranch(Instruction instruction) {
    Slot slot = instruction.form().slot(OPERAND);
    return slot != null && slot.syntax == Syntax.BRANCH;
  }

  /** The destination of the branch at {@code address}. */
  public static long target(Instruction branch, long address) {
    return address + Integer.BYTES * (1L + (short) branch.get(OPERAND));
  }
}
