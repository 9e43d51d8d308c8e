package dev.wavesmith.machine.verify;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a function's violations. Each method returns whether its condition held. */
final class Findings {
  private final MachineFunction function;
  private final List<Violation> violations = new ArrayList<>();

  Findings(MachineFunction function) {
    this.function = function;
  }

  boolean require(boolean holds, String message) {
    return holds || add(message, null, null, -1);
  }

  boolean require(boolean holds, MachineBlock block, String message) {
    return holds || add(message, block, null, -1);
  }

  boolean require(boolean holds, MachineInstruction instruction, String message) {
    return holds || add(message, instruction.block(), instruction, -1);
  }

  boolean require(boolean holds, Operand operand, String message) {
    if (holds) {
      return true;
    }
    MachineInstruction instruction = operand.instruction();
    return add(message, instruction.block(), instruction, instruction.indexOf(operand));
  }

  /** Adds to the last violation. */
  void explain(String detail) {
    Violation last = violations.remove(violations.size() - 1);
    violations.add(
        new Violation(
            last.message(), function, last.block(), last.instruction(), last.operand(), detail));
  }

  List<Violation> all() {
    return violations;
  }

  private boolean add(
      String message,
      @Nullable MachineBlock block,
      @Nullable MachineInstruction instruction,
      int operand) {
    violations.add(new Violation(message, function, block, instruction, operand, ""));
    return false;
  }
}
