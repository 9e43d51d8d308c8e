package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.ir.IrValue;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.analysis.ControlFlow;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a store behind a scalar load of the same IR pointer, since the two go through different
 * caches. All accesses with no IR pointer count as having the same one.
 */
final class ScalarLoadOrder {
  private final MachineFunction function;
  private final Map<@Nullable IrValue, MachineBlock> loads = new HashMap<>();

  ScalarLoadOrder(MachineFunction function) {
    this.function = function;
  }

  void note(MachineInstruction instruction) {
    if (instruction.has(Trait.SMEM)) {
      for (MemoryOperand access : instruction.memoryOperands()) {
        if (!access.has(MemoryOperand.INVARIANT)) {
          loads.putIfAbsent(access.base().value(), instruction.block());
        }
      }
    }
  }

  /** A load is forgotten at a store that every path from it meets, since that store waits. */
  boolean mayBeOvertakenBy(MachineInstruction instruction) {
    if (loads.isEmpty() || instruction.has(Trait.CALL)) {
      return false;
    }
    boolean found = false;
    for (MemoryOperand access : instruction.memoryOperands()) {
      MachineBlock loading = access.isStore() ? loads.get(access.base().value()) : null;
      if (loading != null) {
        found = true;
        if (function
            .analysis(ControlFlow.POST_DOMINATORS)
            .dominates(instruction.block(), loading)) {
          loads.remove(access.base().value());
        }
      }
    }
    return found;
  }
}
