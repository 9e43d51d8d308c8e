package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryBase;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.rules.MemoryAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds the edges that memory and side effects cause, walking a region from its end. */
final class MemoryDependences {
  /** More pairs of memory operands than this are taken to overlap. */
  private static final int MOST_PAIRS = 16;

  private record Access(Node node, boolean stores, @Nullable Address address) {}

  private final List<Access> accesses = new ArrayList<>();
  private final List<Access> writes = new ArrayList<>();
  private final List<Node> sinceBarrier = new ArrayList<>();
  private @Nullable Node barrier;

  private final Aliasing aliasing;

  private MemoryDependences(Aliasing aliasing) {
    this.aliasing = aliasing;
  }

  static void link(Node[] nodes, Aliasing aliasing) {
    MemoryDependences dependences = new MemoryDependences(aliasing);
    for (int n = nodes.length - 1; n >= 0; n--) {
      dependences.add(nodes[n]);
    }
  }

  private void add(Node node) {
    MachineInstruction instruction = node.instruction;
    boolean stores = MemoryAccess.mayStore(instruction);
    boolean accessesMemory =
        stores || (MemoryAccess.mayLoad(instruction) && !loadsConstants(instruction));
    boolean isBarrier = hasSideEffects(instruction) || (accessesMemory && isOrdered(instruction));
    boolean mayTrap =
        instruction.hasInBundle(Trait.FP_EXCEPTION)
            && !instruction.has(InstructionFlag.NO_FP_EXCEPT);
    if (!isBarrier && !accessesMemory && !mayTrap) {
      return;
    }
    if (barrier != null) {
      node.precede(
          barrier,
          Node.Reason.BARRIER,
          stores && MemoryAccess.mayLoad(barrier.instruction) ? 1 : 0);
    }
    if (isBarrier) {
      for (Node later : sinceBarrier) {
        node.precede(
            later, Node.Reason.BARRIER, stores && MemoryAccess.mayLoad(later.instruction) ? 1 : 0);
      }
      barrier = node;
      sinceBarrier.clear();
      accesses.clear();
      writes.clear();
      return;
    }
    sinceBarrier.add(node);
    if (accessesMemory) {
      Access access = new Access(node, stores, Address.of(node));
      List<Access> rivals = stores ? accesses : writes;
      for (int i = 0; i < rivals.size(); i++) {
        Access later = rivals.get(i);
        if (!operandsKeepApart(access, later) && mayOverlap(instruction, later.node.instruction)) {
          node.precede(later.node, Node.Reason.MEMORY, later.stores ? 0 : 1);
        }
      }
      accesses.add(access);
      if (stores) {
        writes.add(access);
      }
    }
  }

  private static boolean hasSideEffects(MachineInstruction instruction) {
    return (instruction.hasInBundle(Trait.SIDE_EFFECTS)
            && !instruction.is(Op.SCHED_BARRIER)
            && !Pipelines.isRequest(instruction))
        || (instruction.isInlineAssembly()
            && (instruction.operand(InlineAssembly.PROPERTIES_OPERAND).immediate()
                    & InlineAssembly.SIDE_EFFECTS)
                != 0);
  }

  private static boolean isOrdered(MachineInstruction instruction) {
    boolean ordered = instruction.memoryOperands().isEmpty();
    for (MemoryOperand access : instruction.memoryOperands()) {
      ordered |= !access.isUnordered();
    }
    return ordered;
  }

  private static boolean loadsConstants(MachineInstruction instruction) {
    boolean constant = !isOrdered(instruction);
    for (MemoryOperand access : instruction.memoryOperands()) {
      MemoryBase.Kind kind = access.base().kind();
      constant &=
          (access.has(MemoryOperand.INVARIANT) && access.has(MemoryOperand.DEREFERENCEABLE))
              || kind == MemoryBase.Kind.GOT
              || kind == MemoryBase.Kind.CONSTANT_POOL
              || kind == MemoryBase.Kind.JUMP_TABLE;
    }
    return constant;
  }

  /** Whether the two go to different memories, or to different offsets from one base. */
  private static boolean operandsKeepApart(Access earlier, Access later) {
    MachineInstruction one = earlier.node.instruction;
    MachineInstruction other = later.node.instruction;
    if (MemoryAccess.isLdsDma(one) || MemoryAccess.isLdsDma(other) || other.is(Op.BUNDLE)) {
      return false;
    }
    boolean byOffset =
        earlier.address != null
            && later.address != null
            && earlier.address.isApartFrom(later.address);
    if (one.has(Trait.DS)) {
      return other.has(Trait.DS) ? byOffset : !MemoryAccess.isGenericFlat(other);
    } else if (one.has(Trait.FLAT)) {
      boolean segmentsDiffer =
          (one.has(Trait.GLOBAL) && other.has(Trait.SCRATCH))
              || (one.has(Trait.SCRATCH) && other.has(Trait.GLOBAL));
      return segmentsDiffer || (other.has(Trait.FLAT) && byOffset);
    } else if (!MemoryAccess.isBuffer(one) && !one.has(Trait.SMEM)) {
      return false;
    } else if (MemoryAccess.isBuffer(other) || other.has(Trait.SMEM)) {
      return byOffset && one.has(Trait.SMEM) == other.has(Trait.SMEM);
    }
    return !other.has(Trait.FLAT) || other.has(Trait.SCRATCH);
  }

  private boolean mayOverlap(MachineInstruction first, MachineInstruction second) {
    List<MemoryOperand> ones = first.memoryOperands();
    List<MemoryOperand> others = second.memoryOperands();
    if (ones.size() * others.size() > MOST_PAIRS) {
      return true;
    }
    for (int i = 0; i < ones.size(); i++) {
      for (int k = 0; k < others.size(); k++) {
        MemoryOperand one = ones.get(i);
        MemoryOperand other = others.get(k);
        if ((one.isStore() || other.isStore()) && aliasing.mayOverlap(one, other)) {
          return true;
        }
      }
    }
    return false;
  }
}
