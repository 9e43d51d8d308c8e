package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Occupancy;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The physical registers that a function never allocates, and may read without a definition. */
final class ReservedRegisters {
  private final BitSet reserved = new BitSet();
  private final boolean hasAgprs;
  private final int vgprBudget;
  private final int sgprBudget;

  ReservedRegisters(MachineFunction function) {
    FunctionInfo info = function.info();
    reserve(info.scratchResourceRegister);
    reserve(info.stackPointerRegister);
    reserve(info.frameOffsetRegister);
    reserve(info.longBranchRegister);
    reserve(info.sgprForExecCopy);
    for (PhysicalRegister register : info.wholeWaveRegisters) {
      reserve(register);
    }
    Target target = function.target();
    hasAgprs = target.has(Feature.MAI_INSTS);
    int vgprs = Occupancy.vgprBudget(function);
    // Where the two kinds share a file, each gets half.
    vgprBudget = target.has(Feature.GFX90A_INSTS) ? vgprs / 2 : vgprs;
    sgprBudget =
        target.gpu().addressableSgprs() - (target.has(Feature.FIXED_SGPR_ALLOCATION) ? 0 : 6);
  }

  private void reserve(@Nullable PhysicalRegister register) {
    if (register != null) {
      reserved.set(register.firstUnit(), register.firstUnit() + register.unitCount());
    }
  }

  /** Whether the GPU lacks the register, or it or the calling convention gives it a fixed job. */
  boolean hasFixedJob(PhysicalRegister register) {
    if (register.file() == RegisterFile.SPECIAL) {
      return register != PhysicalRegister.SCC && !register.overlaps(PhysicalRegister.VCC);
    }
    int next = reserved.nextSetBit(register.firstUnit());
    return register.file() == RegisterFile.TTMP
        || (register.file() == RegisterFile.AGPR && !hasAgprs)
        || (next >= 0 && next < register.firstUnit() + register.unitCount());
  }

  /** That, or whether it may lie beyond the registers that the function's occupancy leaves it. */
  boolean mayBeReserved(PhysicalRegister register) {
    int budget = register.isVector() ? vgprBudget : sgprBudget;
    return hasFixedJob(register)
        || (register.file() != RegisterFile.SPECIAL
            && register.index() + register.dwords() > budget);
  }

  boolean isAllocatable(PhysicalRegister register) {
    return register != PhysicalRegister.SCC && !mayBeReserved(register);
  }
}
