package dev.wavesmith.machine;

import org.jspecify.annotations.Nullable;

/** Which part of a symbol's address an operand stands for, and so which relocation it needs. */
public enum TargetFlag {
  NONE(""),
  GOTPCREL("amdgpu-gotprel"),
  GOTPCREL32_LO("amdgpu-gotprel32-lo"),
  GOTPCREL32_HI("amdgpu-gotprel32-hi"),
  GOTPCREL64("amdgpu-gotprel64"),
  REL32_LO("amdgpu-rel32-lo"),
  REL32_HI("amdgpu-rel32-hi"),
  REL64("amdgpu-rel64"),
  /** The symbol's value is the distance of a long branch. MIR has no name for this flag. */
  FAR_BRANCH_OFFSET("<unknown target flag>"),
  ABS32_LO("amdgpu-abs32-lo"),
  ABS32_HI("amdgpu-abs32-hi"),
  ABS64("amdgpu-abs64");

  private final String mirName;

  TargetFlag(String mirName) {
    this.mirName = mirName;
  }

  public static @Nullable TargetFlag named(String name) {
    for (TargetFlag flag : values()) {
      if (flag.mirName.equals(name)) {
        return flag;
      }
    }
    return null;
  }

  public String mirName() {
    return mirName;
  }
}
