package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the types of a generic instruction: first those its opcode shares, then its own rules. */
final class GenericChecks {
  private static final int TYPE_INDICES = 3;

  private final MachineFunction function;
  private final Findings findings;

  GenericChecks(MachineFunction function, Findings findings) {
    this.function = function;
    this.findings = findings;
  }

  /**
   * AMDGPU's own generic opcodes follow the standard ones in the tables, and have no type rules.
   */
  static boolean appliesTo(MachineInstruction instruction) {
    return instruction.has(Trait.GENERIC) && instruction.opcode().id() < Op.G_AMDGPU_ATOMIC_CMPXCHG;
  }

  void check(MachineInstruction instruction) {
    findings.require(
        !function.has(FunctionProperty.SELECTED),
        instruction,
        "Unexpected generic instruction in a Selected function");
    if (instruction.has(Trait.BRANCH) && !instruction.has(Trait.INDIRECT_BRANCH)) {
      findings.require(
          instruction.operands().stream().anyMatch(Operand::isBlock),
          instruction,
          "Branch instruction is missing a basic block operand or isIndirectBranch property");
    }
    boolean isTyped = checkSharedTypes(instruction);
    for (int i = 0; i < instruction.explicitOperandCount(); i++) {
      Operand operand = instruction.operand(i);
      findings.require(
          operand.physical() == null, operand, "Generic instruction cannot have physical register");
    }
    if (isTyped && instruction.operandCount() >= instruction.opcode().operandCount()) {
      new TypeRules(instruction, findings).check();
      new RegroupingRules(instruction, findings).check();
    }
  }

  /** Returns whether every operand that should have a type has one. */
  private boolean checkSharedTypes(MachineInstruction instruction) {
    @Nullable LowLevelType[] types = new LowLevelType[TYPE_INDICES];
    boolean isTyped = true;
    int count = Math.min(instruction.operandCount(), instruction.opcode().operandCount());
    for (int i = 0; i < count; i++) {
      int index = instruction.opcode().operand(i).typeIndex();
      Operand operand = instruction.operand(i);
      if (index < 0) {
        continue;
      }
      LowLevelType type = operand.type();
      isTyped &= type != null;
      if (findings.require(
              operand.isRegister(), instruction, "generic instruction must use register operands")
          && findings.require(
              type != null, operand, "Generic instruction is missing a virtual register type")) {
        LowLevelType own = Objects.requireNonNull(type);
        boolean fits = types[index] == null || own.matches(types[index]);
        findings.require(fits, operand, "Type mismatch in generic instruction");
        if (types[index] == null || (fits && own.kind() != LowLevelType.Kind.ANY)) {
          types[index] = own;
        }
      }
    }
    return isTyped;
  }
}
