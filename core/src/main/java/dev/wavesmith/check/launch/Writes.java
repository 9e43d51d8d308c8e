package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Link;
import dev.wavesmith.lift.Obstacle;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.machine.analysis.RegisterSet;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the registers that some path may have written before each instruction. Any other still
 * holds what the launch left in it. A call or an unknown word may write any register, and an
 * indexed write any later one of its file.
 */
final class Writes {
  /** A check that is shown each instruction that a known path reaches. */
  interface Visitor {
    /** The registers in {@code written} are valid only during the call. */
    void visit(MachineInstruction instruction, RegisterSet written);

    /** What it has found, once it has seen them all. */
    List<Finding> findings();
  }

  /** The bits of a 48-bit address that are in its upper register. */
  private static final int UPPER_ADDRESS_BITS = 0xffff;

  private final Lifted lifted;
  private final @Nullable PhysicalRegister argumentPointer;
  private final BitSet unknownWords = new BitSet();
  private final RegisterSet[] atStart;
  private final RegisterSet anywhere = new RegisterSet();
  private boolean hasIndexes;

  Writes(Lifted lifted, InitialState initial) {
    this.lifted = lifted;
    argumentPointer = initial.argumentPointer();
    // Code that a jump leaves the routine for may jump back to any place.
    boolean hasUnknownJump =
        lifted.links().stream().anyMatch(link -> link.kind() == Link.Kind.JUMP);
    for (Obstacle obstacle : lifted.obstacles()) {
      hasUnknownJump |= obstacle.kind() == Obstacle.Kind.UNKNOWN_JUMP;
      hasIndexes |= obstacle.kind() == Obstacle.Kind.RELATIVE_REGISTER;
      if (obstacle.kind() == Obstacle.Kind.UNKNOWN_INSTRUCTION) {
        unknownWords.set(obstacle.instruction().id());
      }
    }
    atStart = new RegisterSet[lifted.function().blockNumberLimit()];
    RegisterSet[] inBlock = new RegisterSet[atStart.length];
    for (MachineBlock block : lifted.function().blocks()) {
      RegisterSet own = new RegisterSet();
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        add(at, own);
      }
      inBlock[block.number()] = own;
      anywhere.addAll(own);
      atStart[block.number()] = new RegisterSet();
    }
    if (hasUnknownJump) {
      // It may lead to any block but the first.
      lifted.function().blocks().stream()
          .skip(1)
          .forEach(b -> atStart[b.number()].addAll(anywhere));
    }
    spread(inBlock);
  }

  /** Blocks that lie on a common cycle start with the same set, so one pass settles them all. */
  private void spread(RegisterSet[] inBlock) {
    for (List<MachineBlock> component :
        lifted.function().analysis(ControlFlow.ORDER).components()) {
      RegisterSet written = new RegisterSet();
      for (MachineBlock block : component) {
        written.addAll(atStart[block.number()]);
        for (MachineBlock predecessor : block.predecessors()) {
          written.addAll(atStart[predecessor.number()]);
          written.addAll(inBlock[predecessor.number()]);
        }
      }
      component.forEach(block -> atStart[block.number()] = written);
    }
  }

  private void add(MachineInstruction instruction, RegisterSet written) {
    if (instruction.has(Trait.CALL) || unknownWords.get(instruction.id())) {
      written.addUnits(0, PhysicalRegister.UNITS);
      return;
    } else if (argumentPointer != null && onlyMasks(instruction, argumentPointer)) {
      written.add(PhysicalRegister.SCC);
      return;
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.physical();
      if (register == null) {
        continue;
      }
      // A relative move lists its destination first, but as a source.
      if (hasIndexes && (i == 0 || operand.isDef()) && lifted.isIndexed(instruction, register)) {
        int rest = register.file().count() - register.index();
        written.addUnits(register.firstUnit(), register.firstUnit() + 2 * rest);
      } else if (operand.isDef()) {
        written.add(register);
      }
    }
  }

  /** Written kernels often start by cutting a pointer to 48 bits, which leaves it as it was. */
  static boolean onlyMasks(MachineInstruction instruction, PhysicalRegister pointer) {
    PhysicalRegister upper =
        instruction.is(Op.S_AND_B32) ? instruction.operand(0).physical() : null;
    if (upper == null || !pointer.contains(upper) || upper.index() == pointer.index()) {
      return false;
    }
    int kept = instruction.operand(1).physical() == upper ? 1 : 2;
    Operand mask = instruction.operand(3 - kept);
    return instruction.operand(kept).physical() == upper
        && mask.isImmediate()
        && mask.immediate() == UPPER_ADDRESS_BITS;
  }

  /** Whether any instruction may write a part of the register. */
  boolean isWrittenAnywhere(PhysicalRegister register) {
    return anywhere.hasPartOf(register);
  }

  void showTo(List<Visitor> visitors) {
    for (MachineBlock block : lifted.function().blocks()) {
      RegisterSet written = atStart[block.number()].copy();
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        if (lifted.offset(at) >= 0 && !lifted.isGuessed(at)) {
          for (int i = 0; i < visitors.size(); i++) {
            visitors.get(i).visit(at, written);
          }
        }
        add(at, written);
      }
    }
  }
}
