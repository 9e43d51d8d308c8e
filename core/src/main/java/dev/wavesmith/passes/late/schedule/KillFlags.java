package dev.wavesmith.passes.late.schedule;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Occupancy;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.passes.late.BlockSplit;
import java.util.Arrays;
import java.util.BitSet;

/** Marks the last use of each register in a block whose order has changed. */
final class KillFlags {
  private static final boolean[] NONE_LIVE = new boolean[PhysicalRegister.UNITS];

  private final BitSet reserved = new BitSet();
  private final boolean[] live = new boolean[PhysicalRegister.UNITS];

  KillFlags(MachineFunction function) {
    FunctionInfo info = function.info();
    PhysicalRegister firstUnusable =
        PhysicalRegister.of(RegisterFile.VGPR, vgprBudget(function), 1);
    if (firstUnusable != null) {
      reserved.set(
          firstUnusable.firstUnit(),
          firstUnusable.firstUnit() + 2 * (RegisterFile.VGPR.count() - firstUnusable.index()));
    }
    Units.add(reserved, info.scratchResourceRegister);
    Units.add(reserved, info.stackPointerRegister);
    Units.add(reserved, info.frameOffsetRegister);
    Units.add(reserved, info.vgprForAgprCopy);
    Units.add(reserved, info.sgprForExecCopy);
    Units.add(reserved, info.longBranchRegister);
    for (PhysicalRegister register : info.wholeWaveRegisters) {
      Units.add(reserved, register);
    }
  }

  /** The VGPRs that a wave may have if its largest workgroup is to fit. */
  private static int vgprBudget(MachineFunction function) {
    Target target = function.target();
    long lanes = (long) target.waveSize() * target.simdsPerWorkgroup();
    long waves = (Occupancy.workgroupSizes(function).max() + lanes - 1) / lanes;
    waves = Math.max(waves, function.ir().attributes().integer("amdgpu-waves-per-eu", 1));
    return (int) (target.vgprFile() / waves) / target.vgprGranule() * target.vgprGranule();
  }

  void recompute(MachineBlock block) {
    BitSet liveOut = Units.liveOut(block);
    System.arraycopy(NONE_LIVE, 0, live, 0, live.length);
    for (int unit = liveOut.nextSetBit(0); unit >= 0; unit = liveOut.nextSetBit(unit + 1)) {
      live[unit] = true;
    }
    MachineInstruction last = block.last();
    while (last != null) {
      MachineInstruction first = last.bundleStart();
      for (MachineInstruction at = first; at != null && at != last.next(); at = at.next()) {
        removeWritten(at);
      }
      if (first.is(Op.BUNDLE)) {
        mark(first, false);
      }
      for (MachineInstruction at = last; at != null && at != first.previous(); at = at.previous()) {
        if (!at.is(Op.BUNDLE) && !at.isDebug()) {
          mark(at, true);
        }
      }
      last = first.previous();
    }
  }

  private void removeWritten(MachineInstruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.physical();
      if (register != null && operand.isDef()) {
        Arrays.fill(live, register.firstUnit(), register.endUnit(), false);
      } else if (operand.kind() == Operand.Kind.REGISTER_MASK) {
        for (int unit = 0; unit < live.length; unit++) {
          PhysicalRegister part = live[unit] ? PhysicalRegister.covering(unit & ~1, 2) : null;
          live[unit] = part != null && !operand.clobbers(part);
        }
      }
    }
  }

  private void mark(MachineInstruction instruction, boolean makesLive) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.physical();
      if (register != null && operand.readsRegister()) {
        boolean isLive = false;
        for (int unit = register.firstUnit(); unit < register.endUnit(); unit++) {
          isLive |= live[unit];
          live[unit] |= makesLive;
        }
        operand.setKill(
            !isLive && BlockSplit.hasLiveness(register) && !Units.any(reserved, register));
      } else if (register != null && operand.isUse()) {
        operand.setKill(false);
      }
    }
  }
}
