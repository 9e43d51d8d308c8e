package dev.wavesmith.verify;

import dev.wavesmith.ir.Attributes;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineFunction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The physical registers that a function never allocates, and may read without a definition. */
final class ReservedRegisters {
  private final BitSet reserved = new BitSet();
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
    int vgprs =
        target.vgprFile() / leastWaves(function) / target.vgprGranule() * target.vgprGranule();
    vgprs = Math.min(vgprs, target.gpu().addressableVgprs());
    // Where the two kinds share a file, each gets half.
    vgprBudget = target.has(Feature.GFX90A_INSTS) ? vgprs / 2 : vgprs;
    sgprBudget = target.gpu().addressableSgprs() - (target.isAtLeast(Generation.GFX10) ? 0 : 6);
  }

  /** The waves that each SIMD must hold for the largest workgroup to fit. */
  private static int leastWaves(MachineFunction function) {
    Target target = function.target();
    Attributes attributes = function.ir().attributes();
    CallingConvention convention = function.ir().callingConvention();
    long usual = convention.isCompute() || !convention.isShader() ? 1024 : target.waveSize();
    long items = attributes.integer("amdgpu-flat-work-group-size", 1, usual);
    long perWave = (long) target.waveSize() * target.simdsPerWorkgroup();
    long waves =
        Math.max((items + perWave - 1) / perWave, attributes.integer("amdgpu-waves-per-eu", 0, 1));
    return (int) Math.max(1, Math.min(waves, target.gpu().maxWavesPerSimd()));
  }

  private void reserve(@Nullable PhysicalRegister register) {
    if (register != null) {
      reserved.set(register.firstUnit(), register.firstUnit() + register.unitCount());
    }
  }

  /** Whether the hardware or the calling convention gives the register a fixed job. */
  boolean hasFixedJob(PhysicalRegister register) {
    if (register.file() == RegisterFile.SPECIAL) {
      return register != PhysicalRegister.SCC && !register.overlaps(PhysicalRegister.VCC);
    }
    int next = reserved.nextSetBit(register.firstUnit());
    return register.file() == RegisterFile.TTMP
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
