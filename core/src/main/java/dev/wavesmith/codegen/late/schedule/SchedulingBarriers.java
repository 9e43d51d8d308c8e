package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import java.util.Objects;

/** Keeps on its side of a SCHED_BARRIER each instruction of a kind that the mask does not free. */
final class SchedulingBarriers {
  // The bits of the mask. After MEMORY and LDS come one for their reads and one for their writes.
  private static final int ALU = 1;
  private static final int VECTOR = 1 << 1;
  private static final int SCALAR = 1 << 2;
  static final int MATRIX = 1 << 3;
  private static final int MEMORY = 1 << 4;
  static final int LDS = 1 << 7;
  static final int TRANSCENDENTAL = 1 << 10;

  private SchedulingBarriers() {}

  static void apply(Graph graph) {
    for (Node barrier : graph.nodes) {
      if (!barrier.instruction.is(Op.SCHED_BARRIER)) {
        continue;
      }
      long mask = barrier.instruction.operand(0).immediate();
      for (Node node : graph.nodes) {
        int kinds = kinds(node.instruction);
        if (kinds != 0 && (kinds & mask) == 0) {
          boolean isBefore = node.number < barrier.number;
          graph.order(isBefore ? node : barrier, isBefore ? barrier : node, Node.Reason.PREFERENCE);
        }
      }
    }
  }

  /** The bits of a mask that name the instruction. */
  static int kinds(MachineInstruction header) {
    MachineInstruction instruction =
        header.is(Op.BUNDLE) ? Objects.requireNonNullElse(header.next(), header) : header;
    int directions =
        1 | (instruction.has(Trait.LOAD) ? 2 : 0) | (instruction.has(Trait.STORE) ? 4 : 0);
    if (instruction.has(Trait.META)) {
      return 0;
    } else if (instruction.has(Trait.DS)) {
      return LDS * directions;
    } else if (MemoryAccess.isVectorMemory(instruction)) {
      return MEMORY * directions;
    } else if (instruction.has(Trait.TRANS)) {
      return ALU | TRANSCENDENTAL;
    } else if (instruction.has(Trait.VALU)) {
      String work = instruction.opcode().schedulingClass();
      return ALU | (work.contains("mfma") || work.contains("wmma") ? MATRIX : VECTOR);
    }
    return instruction.has(Trait.SALU) ? ALU | SCALAR : 0;
  }
}
