package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.codegen.late.BlockSplit;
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
import dev.wavesmith.machine.analysis.RegisterSet;

/** Marks the last use of each register in a block whose order has changed. */
final class KillFlags {
  private final RegisterSet reserved = new RegisterSet();

  KillFlags(MachineFunction function) {
    FunctionInfo info = function.info();
    for (int index = vgprBudget(function); index < RegisterFile.VGPR.count(); index++) {
      reserved.add(PhysicalRegister.of(RegisterFile.VGPR, index, 1));
    }
    reserved.add(info.scratchResourceRegister);
    reserved.add(info.stackPointerRegister);
    reserved.add(info.frameOffsetRegister);
    reserved.add(info.vgprForAgprCopy);
    reserved.add(info.sgprForExecCopy);
    reserved.add(info.longBranchRegister);
    for (PhysicalRegister register : info.wholeWaveRegisters) {
      reserved.add(register);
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
    RegisterSet live = RegisterSet.declaredAfter(block);
    MachineInstruction last = block.last();
    while (last != null) {
      MachineInstruction first = last.bundleStart();
      for (MachineInstruction at = first; at != null && at != last.next(); at = at.next()) {
        live.removeWrites(at);
      }
      if (first.is(Op.BUNDLE)) {
        mark(first, live, false);
      }
      for (MachineInstruction at = last; at != null && at != first.previous(); at = at.previous()) {
        if (!at.is(Op.BUNDLE) && !at.isDebug()) {
          mark(at, live, true);
        }
      }
      last = first.previous();
    }
  }

  private void mark(MachineInstruction instruction, RegisterSet live, boolean makesLive) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.physical();
      if (register != null && operand.readsRegister()) {
        boolean isLive = live.hasPartOf(register);
        if (makesLive) {
          live.add(register);
        }
        operand.setKill(
            !isLive && BlockSplit.hasLiveness(register) && !reserved.hasPartOf(register));
      } else if (register != null && operand.isUse()) {
        operand.setKill(false);
      }
    }
  }
}
