package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.wait.NeedFinder;

/**
 * Rewrites VCC before a branch on VCCZ that may be stale. Up to GFX9 a write to half of VCC does
 * not update it, and up to GFX7 a scalar load may corrupt it.
 */
final class VcczRepair {
  private final boolean applies;
  private final boolean loadsCorrupt;
  private boolean isRight;

  VcczRepair(MachineFunction function) {
    applies = NeedFinder.mayBranchOnStaleVccz(function);
    loadsCorrupt = function.target().has(Feature.SCALAR_LOAD_VCCZ_BUG);
  }

  void startBlock() {
    isRight = false;
  }

  void pass(MachineInstruction instruction, boolean scalarLoadInFlight) {
    if (!applies) {
      return;
    }
    if (!isRight && NeedFinder.branchesOnVccz(instruction)) {
      InstructionBuilder.before(instruction, Opcode.of(Op.S_MOV_B64))
          .def(PhysicalRegister.VCC)
          .use(PhysicalRegister.VCC);
      isRight = true;
    }
    boolean writesHalf = false;
    for (int i = 0; i < instruction.operandCount(); i++) {
      PhysicalRegister register = instruction.operand(i).physical();
      if (register != null && instruction.operand(i).isDef()) {
        writesHalf |= register == PhysicalRegister.VCC_LO || register == PhysicalRegister.VCC_HI;
        if (register == PhysicalRegister.VCC) {
          isRight = !(loadsCorrupt && scalarLoadInFlight);
        }
      }
    }
    isRight &= !writesHalf && !(loadsCorrupt && instruction.has(Trait.SMEM));
  }
}
