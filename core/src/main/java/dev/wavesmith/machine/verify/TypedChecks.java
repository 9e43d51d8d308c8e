package dev.wavesmith.machine.verify;

import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;

/** What the rules of a generic opcode ask of an instruction whose described operands have types. */
abstract class TypedChecks {
  /** Stands for the type of an operand that has none, and equals no real type. */
  private static final LowLevelType UNTYPED = LowLevelType.TOKEN;

  final MachineInstruction instruction;
  private final Findings findings;
  final LowLevelType result;
  final LowLevelType source;

  TypedChecks(MachineInstruction instruction, Findings findings) {
    this.instruction = instruction;
    this.findings = findings;
    result = type(0);
    source = type(1);
  }

  final boolean require(boolean holds, String message) {
    return findings.require(holds, instruction, message);
  }

  /** The same, for a message that begins with the opcode's name. It is joined only for a fault. */
  final boolean requireOfOpcode(boolean holds, String rest) {
    return holds || require(false, instruction.opcode().name() + " " + rest);
  }

  final LowLevelType type(int index) {
    LowLevelType type =
        index < instruction.operandCount() ? instruction.operand(index).type() : null;
    return type == null ? UNTYPED : type;
  }

  /** The value of an immediate, or -1 for any other operand. */
  final long immediate(int index) {
    return instruction.operand(index).isImmediate() ? instruction.operand(index).immediate() : -1;
  }

  final boolean allOfType(int first, int end, LowLevelType expected) {
    for (int i = first; i < end; i++) {
      if (!type(i).matches(expected)) {
        return false;
      }
    }
    return true;
  }

  final void checkSameLanes(LowLevelType one, LowLevelType other) {
    if (require(
        one.isVector() == other.isVector(), "operand types must be all-vector or all-scalar")) {
      require(
          one.count() == other.count(), "operand types must preserve number of vector elements");
    }
  }
}
