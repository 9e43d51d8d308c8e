package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two instructions that share a register, as a rule sees them. A search reuses one object. */
final class Encounter {
  /** While a rule is asked for its gap, each of the {@link #members} in turn. */
  Target target;

  /** The GPUs that a generic target stands for, in a thorough search; otherwise none. */
  final List<Target> members;

  /** Whether the pair is judged by all that is known, and not as LLVM 22 judges it. */
  final boolean thorough;

  MachineInstruction first;
  MachineInstruction second;

  /** The position of the second's operand, or -1. */
  int operand = -1;

  /** The register as the second names it; null if the hazard is about none. */
  @Nullable PhysicalRegister register;

  /** Ticks of the rule's clock that stand between the two. */
  int distance;

  /** The greatest mark of the instructions of the first kind from the first to the second. */
  int mark;

  /** The ticks that must stand between the two. It is set when the pair's standing is asked for. */
  int gap;

  Encounter(Target target, boolean thorough, MachineInstruction second) {
    this.target = target;
    this.members = thorough ? target.members() : List.of();
    this.thorough = thorough;
    this.first = second;
    this.second = second;
  }

  Encounter copy() {
    Encounter copy = new Encounter(target, thorough, second);
    copy.first = first;
    copy.operand = operand;
    copy.register = register;
    copy.distance = distance;
    copy.mark = mark;
    return copy;
  }

  /** Whether the second's operand plays this part. */
  boolean isThrough(OperandName name) {
    return Operands.nameAt(second, operand) == name;
  }

  /**
   * Whether a SALU has since replaced all that the first wrote of the register. The hardware holds
   * a SALU back until a VALU's write has landed, and the second then reads the SALU's value.
   */
  boolean isReplacedBySalu() {
    if (register == null) {
      return false;
    }
    long left = unitsWrittenBy(first, register);
    // Every path between the two runs through the start of one block and the end of the other.
    MachineInstruction at = second.previous();
    for (; at != null && at != first; at = at.previous()) {
      left &= Kind.SALU.has(at) ? ~unitsWrittenBy(at, register) : -1;
    }
    for (at = at == first ? null : first.next(); at != null; at = at.next()) {
      left &= Kind.SALU.has(at) ? ~unitsWrittenBy(at, register) : -1;
    }
    return left == 0;
  }

  /** One bit for each unit of the register that the instruction writes. */
  private static long unitsWrittenBy(MachineInstruction writer, PhysicalRegister register) {
    long units = 0;
    for (int i = 0; i < writer.operandCount(); i++) {
      PhysicalRegister written = Operands.WRITES.pick(writer, i);
      if (written != null) {
        int end = Math.min(written.endUnit(), register.endUnit());
        for (int unit = Math.max(written.firstUnit(), register.firstUnit()); unit < end; unit++) {
          units |= 1L << (unit - register.firstUnit());
        }
      }
    }
    return units;
  }

  /** Whether the second's operand is the very register that the first has as its result. */
  boolean isExactResult() {
    return first.operand(0).physical() == register;
  }

  /** Whether the two are one operation, perhaps in different encodings. */
  boolean isSameOperation() {
    return first.opcode().operation().equals(second.opcode().operation());
  }
}
