package dev.wavesmith.machine.analysis;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Occupancy;
import org.jspecify.annotations.Nullable;

/**
 * The physical registers that a function never allocates. They count as live everywhere: it may
 * read them without a definition, never kills them, and need not list them as live-ins.
 *
 * <p>Each of the three questions takes in the one before it: {@link #hasFixedJob}, {@link
 * #isReserved} and {@link #mayBeReserved}.
 */
public final class ReservedRegisters {
  /** VCC, FLAT_SCRATCH and XNACK_MASK, where they are taken from a wave's SGPRs. */
  private static final int MOST_HIDDEN_SGPRS = 6;

  private final RegisterSet withJobs = new RegisterSet();
  private final @Nullable PhysicalRegister vgprForAgprCopy;
  private final boolean hasAgprs;
  private final int vgprBudget;
  private final int sureVectors;
  private final int sureSgprs;

  public ReservedRegisters(MachineFunction function) {
    FunctionInfo info = function.info();
    withJobs.add(info.scratchResourceRegister);
    withJobs.add(info.stackPointerRegister);
    withJobs.add(info.frameOffsetRegister);
    withJobs.add(info.longBranchRegister);
    withJobs.add(info.sgprForExecCopy);
    for (PhysicalRegister register : info.wholeWaveRegisters) {
      withJobs.add(register);
    }
    // Unless the MIR names it, it follows from the budget.
    vgprForAgprCopy = info.vgprForAgprCopy;
    Target target = function.target();
    hasAgprs = target.has(Feature.MAI_INSTS);
    vgprBudget = Occupancy.vgprBudget(function);
    // Where the two kinds share a file, each is sure of half.
    sureVectors = target.has(Feature.GFX90A_INSTS) ? vgprBudget / 2 : vgprBudget;
    sureSgprs =
        target.gpu().addressableSgprs()
            - (target.has(Feature.FIXED_SGPR_ALLOCATION) ? 0 : MOST_HIDDEN_SGPRS);
  }

  /** Those of the trap handler, and the special registers other than SCC and VCC. */
  public static boolean isAlwaysReserved(PhysicalRegister register) {
    return register.file() == RegisterFile.SPECIAL
        ? register != PhysicalRegister.SCC && !register.overlaps(PhysicalRegister.VCC)
        : register.file() == RegisterFile.TTMP;
  }

  /** Whether the GPU lacks the register, or it or the calling convention gives it a fixed job. */
  public boolean hasFixedJob(PhysicalRegister register) {
    return isAlwaysReserved(register)
        || (register.file() == RegisterFile.AGPR && !hasAgprs)
        || withJobs.hasPartOf(register);
  }

  /** That, or it is kept for copies of AGPRs, or lies beyond the VGPRs that occupancy leaves. */
  public boolean isReserved(PhysicalRegister register) {
    return hasFixedJob(register)
        || (vgprForAgprCopy != null && vgprForAgprCopy.overlaps(register))
        || (register.file() == RegisterFile.VGPR && endOf(register) > vgprBudget);
  }

  /** That, or it may be needed for AGPRs or hidden SGPRs, which depends on what the code uses. */
  public boolean mayBeReserved(PhysicalRegister register) {
    return isReserved(register)
        || (register.file() != RegisterFile.SPECIAL
            && endOf(register) > (register.isVector() ? sureVectors : sureSgprs));
  }

  public boolean isAllocatable(PhysicalRegister register) {
    return register != PhysicalRegister.SCC && !mayBeReserved(register);
  }

  private static int endOf(PhysicalRegister register) {
    return register.index() + register.dwords();
  }
}
