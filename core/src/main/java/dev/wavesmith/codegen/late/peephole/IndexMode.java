package dev.wavesmith.codegen.late.peephole;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two regions of VGPR indexing that have the same index, if only scalar code lies between.
 */
final class IndexMode {
  /** How many instructions may separate the starts of the two. */
  private static final int REACH = 20;

  private IndexMode() {}

  static void mergeRegions(MachineBlock block) {
    MachineInstruction open = null;
    int distance = 0;
    for (MachineInstruction instruction : block) {
      distance++;
      if (instruction.is(Op.S_SET_GPR_IDX_ON)) {
        if (open == null || distance > REACH || !merge(open, instruction)) {
          open = instruction;
        }
        distance = 0;
      }
    }
  }

  private static boolean merge(MachineInstruction first, MachineInstruction second) {
    if (!first.operand(0).isIdenticalTo(second.operand(0))
        || !first.operand(1).isIdenticalTo(second.operand(1))) {
      return false;
    }
    PhysicalRegister index = first.operand(0).physical();
    List<MachineInstruction> needless = new ArrayList<>();
    for (MachineInstruction at = first.next(); at != null && at != second; at = at.next()) {
      if (at.is(Op.S_SET_GPR_IDX_OFF)) {
        needless.add(at);
      } else if (!at.is(Op.BUNDLE) && !at.isDebug() && disturbs(at, index, needless.isEmpty())) {
        return false;
      }
    }
    needless.add(second);
    for (MachineInstruction instruction : needless) {
      instruction.remove();
    }
    return true;
  }

  private static boolean disturbs(
      MachineInstruction instruction, @Nullable PhysicalRegister index, boolean isOn) {
    if (instruction.is(Op.S_SET_GPR_IDX_MODE)
        || instruction.writes(PhysicalRegister.M0)
        || (index != null && instruction.writes(index))) {
      return true;
    } else if (isOn
        && (instruction.is(Op.V_MOV_B32_indirect_read)
            || instruction.is(Op.V_MOV_B32_indirect_write))) {
      return false;
    }
    for (Operand operand : instruction.operands()) {
      PhysicalRegister register = operand.physical();
      if (register != null && register.isVector()) {
        return true;
      }
    }
    return false;
  }
}
