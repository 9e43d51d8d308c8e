package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;

/** Follows by which paths through vector memory the results in each register come back. */
final class ReturnPaths {
  private static final int PATHS = MemoryAccess.Path.values().length;

  private final WaitModel model;
  private final Queues queues;

  /** Without images there is one path, which cannot overtake itself. */
  private final boolean tracksPaths;

  ReturnPaths(WaitModel model, Queues queues) {
    this.model = model;
    this.queues = queues;
    tracksPaths =
        model.target.has(Feature.VMEM_WRITE_VGPR_IN_ORDER)
            && model.function.contents().mayHave(Trait.MIMG);
  }

  /** Whether a load that returns by these paths cannot overtake earlier loads of the register. */
  boolean staysBehind(int returnPaths, PhysicalRegister register) {
    if (returnPaths == 0 || !model.target.has(Feature.VMEM_WRITE_VGPR_IN_ORDER)) {
      return false;
    }
    int end = PATHS * model.endUnit(register);
    int bit = queues.paths.nextSetBit(PATHS * model.firstUnit(register));
    for (; bit >= 0 && bit < end; bit = queues.paths.nextSetBit(bit + 1)) {
      if (returnPaths != 1 << bit % PATHS) {
        return false;
      }
    }
    return true;
  }

  void pass(MachineInstruction instruction) {
    if (!tracksPaths) {
      return;
    }
    int returnPaths = model.returnPaths(instruction);
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = NeedFinder.touchedRegister(instruction, operand);
      if (register != null && (operand.isUse() || !staysBehind(returnPaths, register))) {
        queues.paths.clear(PATHS * model.firstUnit(register), PATHS * model.endUnit(register));
      }
    }
    int inFlight = model.pathsInFlight(instruction);
    for (int i = 0; inFlight != 0 && i < instruction.defCount(); i++) {
      PhysicalRegister register = instruction.operand(i).physical();
      if (register != null) {
        int end = PATHS * model.endUnit(register);
        for (int bit = PATHS * model.firstUnit(register); bit < end; bit++) {
          if ((inFlight & 1 << bit % PATHS) != 0) {
            queues.paths.set(bit);
          }
        }
      }
    }
  }
}
