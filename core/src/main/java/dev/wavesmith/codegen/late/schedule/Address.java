package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a memory instruction goes, as its operands say.
 *
 * @param bases the operands to which the offset is added
 * @param bytes the size of the registers that it loads or stores
 */
record Address(Node node, List<Operand> bases, long offset, int bytes)
    implements Comparable<Address> {
  private static final List<OperandName> BASES =
      List.of(
          OperandName.SRSRC,
          OperandName.SBASE,
          OperandName.ADDR,
          OperandName.VADDR,
          OperandName.SADDR,
          OperandName.VADDR0,
          OperandName.VADDR1,
          OperandName.VADDR2,
          OperandName.VADDR3,
          OperandName.VADDR4);
  private static final List<OperandName> DATA =
      List.of(OperandName.VDST, OperandName.VDATA, OperandName.SDST, OperandName.DATA0);

  /** The address of a node, or null if its operands do not tell. */
  static @Nullable Address of(Node node) {
    MachineInstruction instruction = node.instruction;
    if (!instruction.has(Trait.LOAD) && !instruction.has(Trait.STORE)) {
      return null;
    }
    List<Operand> bases = present(instruction, BASES);
    List<Operand> data = present(instruction, DATA);
    PhysicalRegister moved = data.isEmpty() ? null : data.get(0).physical();
    if (moved == null || (bases.isEmpty() && !instruction.has(Trait.FLAT))) {
      return null;
    }
    int bytes = moved.bits() / Byte.SIZE;
    long offset = value(instruction, OperandName.OFFSET);
    Operand scalarOffset =
        MemoryAccess.isBuffer(instruction) ? instruction.operand(OperandName.SOFFSET) : null;
    if (scalarOffset != null && scalarOffset.isRegister()) {
      bases.add(scalarOffset);
    } else if (scalarOffset != null) {
      offset += scalarOffset.immediate();
    } else if (instruction.operand(OperandName.OFFSET0) != null) {
      long first = value(instruction, OperandName.OFFSET0);
      bytes *= instruction.defCount() == 0 ? 2 : 1;
      int stride = instruction.opcode().name().contains("ST64") ? 64 : 1;
      boolean areNeighbours = first + 1 == value(instruction, OperandName.OFFSET1);
      return areNeighbours ? new Address(node, bases, first * stride * bytes / 2, bytes) : null;
    }
    return new Address(node, bases, offset, bytes);
  }

  private static List<Operand> present(MachineInstruction instruction, List<OperandName> names) {
    List<Operand> operands = new ArrayList<>(2);
    for (OperandName name : names) {
      Operand operand = instruction.operand(name);
      if (operand != null) {
        operands.add(operand);
      }
    }
    return operands;
  }

  private static long value(MachineInstruction instruction, OperandName name) {
    Operand operand = instruction.operand(name);
    return operand == null ? 0 : operand.immediate();
  }

  int compareBases(Address other) {
    for (int i = 0; i < Math.min(bases.size(), other.bases.size()); i++) {
      PhysicalRegister mine = bases.get(i).physical();
      PhysicalRegister theirs = other.bases.get(i).physical();
      if (mine != theirs) {
        return mine == null ? 1 : theirs == null ? -1 : mine.compareTo(theirs);
      }
    }
    return Integer.compare(bases.size(), other.bases.size());
  }

  /** Whether both have the same bases, and offsets that keep them apart. */
  boolean isApartFrom(Address other) {
    boolean sameBases = bases.size() == other.bases.size();
    for (int i = 0; sameBases && i < bases.size(); i++) {
      sameBases = bases.get(i).isIdenticalTo(other.bases.get(i));
    }
    Address lower = offset <= other.offset ? this : other;
    if (!sameBases
        || node.instruction.memoryOperands().size() != 1
        || other.node.instruction.memoryOperands().size() != 1) {
      return false;
    }
    long size = lower.node.instruction.memoryOperands().get(0).size();
    return size >= 0 && lower.offset + size <= Math.max(offset, other.offset);
  }

  @Override
  public int compareTo(Address other) {
    int byBases = compareBases(other);
    return byBases != 0
        ? byBases
        : offset != other.offset
            ? Long.compare(offset, other.offset)
            : Integer.compare(node.number, other.node.number);
  }
}
