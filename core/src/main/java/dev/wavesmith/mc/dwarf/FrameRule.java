package dev.wavesmith.mc.dwarf;

import org.jspecify.annotations.Nullable;

/** The call frame instructions; each is written as {@code .cfi_} and its name. */
public enum FrameRule {
  DEF_CFA(0x0c, "rn"),
  DEF_CFA_OFFSET(0x0e, "n"),
  ADJUST_CFA_OFFSET(0x0e, "n"),
  DEF_CFA_REGISTER(0x0d, "r"),
  LLVM_DEF_ASPACE_CFA(0x30, "rnn"),
  OFFSET(0x05, "rn"),
  REL_OFFSET(0x05, "rn"),
  VAL_OFFSET(0x14, "rn"),
  REGISTER(0x09, "rr"),
  RESTORE(0x06, "r"),
  UNDEFINED(0x07, "r"),
  SAME_VALUE(0x08, "r"),
  REMEMBER_STATE(0x0a, ""),
  RESTORE_STATE(0x0b, ""),
  // These say where a register is saved, by an expression that SavedPlace writes.
  LLVM_REGISTER_PAIR(0x10, "rruru"),
  LLVM_VECTOR_REGISTERS(0x10, "rruu"),
  LLVM_VECTOR_OFFSET(0x10, "ruruu"),
  LLVM_VECTOR_REGISTER_MASK(0x10, "rruru");

  final int opcode;
  private final String operands;

  FrameRule(int opcode, String operands) {
    this.opcode = opcode;
    this.operands = operands;
  }

  public static @Nullable FrameRule named(String directive) {
    for (FrameRule rule : values()) {
      if (directive.equalsIgnoreCase(".cfi_" + rule.name())) {
        return rule;
      }
    }
    return null;
  }

  /**
   * One letter for each operand: {@code r} for a register, {@code n} for a number, and {@code u}
   * for one that is not negative.
   */
  public String operands() {
    return operands;
  }

  /** Whether the operands after the first may be given several times. */
  public boolean repeats() {
    return this == LLVM_VECTOR_REGISTERS;
  }
}
