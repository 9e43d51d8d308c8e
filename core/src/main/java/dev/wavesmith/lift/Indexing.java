package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The operands to which an index is added at run time, so that they may be other registers. */
final class Indexing {
  /** The operands in the order of their bits in the mode of {@code s_set_gpr_idx_on}. */
  private static final List<OperandName> BY_MODE_BIT =
      List.of(OperandName.SRC0, OperandName.SRC1, OperandName.SRC2, OperandName.VDST);

  private static final int ALL = (1 << BY_MODE_BIT.size()) - 1;

  /** Set in every mode that is on, even if it indexes nothing. */
  private static final int ON = ALL + 1;

  private final Map<MachineInstruction, List<PhysicalRegister>> indexed = new HashMap<>();

  /** The mode that {@code s_set_gpr_idx_on} or {@code s_set_gpr_idx_mode} sets; never zero. */
  static int modeOf(MachineInstruction instruction) {
    Operand mode = instruction.operand(instruction.is(Op.S_SET_GPR_IDX_ON) ? 1 : 0);
    return ON | (mode.isImmediate() ? (int) mode.immediate() & ALL : ALL);
  }

  /** Takes in an instruction that runs in a mode, and gives the mode after it. */
  int passInMode(MachineInstruction instruction, int mode) {
    if (instruction.is(Op.S_SET_GPR_IDX_MODE)) {
      return modeOf(instruction);
    }
    for (int bit = 0; bit < BY_MODE_BIT.size() && instruction.has(Trait.VALU); bit++) {
      Operand operand = instruction.operand(BY_MODE_BIT.get(bit));
      PhysicalRegister register = operand == null ? null : operand.physical();
      if ((mode >> bit & 1) != 0 && register != null && register.isVector()) {
        add(instruction, register);
      }
    }
    // The mode lives in M0, beside the index.
    boolean mayChangeMode =
        instruction.writes(PhysicalRegister.M0) && !instruction.is(Op.S_SET_GPR_IDX_IDX);
    return mayChangeMode ? ON | ALL : mode;
  }

  /** The name of such a move says whether the source is relative, the destination, or both. */
  void addRelativeMove(MachineInstruction instruction) {
    String name = instruction.opcode().operation();
    PhysicalRegister result = instruction.operand(0).physical();
    Operand first = instruction.operand(OperandName.SRC0);
    PhysicalRegister source = first == null ? null : first.physical();
    if (result != null && !name.contains("_MOVRELS_")) {
      add(instruction, result);
    }
    if (source != null && !name.contains("_MOVRELD_")) {
      add(instruction, source);
    }
  }

  private void add(MachineInstruction instruction, PhysicalRegister register) {
    indexed.computeIfAbsent(instruction, unused -> new ArrayList<>()).add(register);
  }

  boolean isIndexed(MachineInstruction instruction, PhysicalRegister register) {
    for (PhysicalRegister named : indexed.getOrDefault(instruction, List.of())) {
      if (named.overlaps(register)) {
        return true;
      }
    }
    return false;
  }
}
