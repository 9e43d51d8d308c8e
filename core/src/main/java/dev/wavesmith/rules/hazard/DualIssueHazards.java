package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;

/** What goes wrong with dual instructions. The pass that makes them asks here too. */
public final class DualIssueHazards {
  private DualIssueHazards() {}

  /** Whether some allocation ends with this register. A wave owns whole granules. */
  public static boolean mayBeLastVgpr(PhysicalRegister register, Target target) {
    return register.file() == RegisterFile.VGPR
        && (register.index() + 1) % target.vgprGranule() == 0;
  }
}
