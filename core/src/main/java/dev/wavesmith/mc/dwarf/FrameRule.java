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
  RESTORE_STATE(0x0b, "");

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

  /** One letter for each operand: {@code r} for a register and {@code n} for a number. */
  public String operands() {
    return operands;
  }
}
