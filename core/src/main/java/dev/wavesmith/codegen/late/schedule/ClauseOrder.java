package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.RegisterSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the loads of a clause by the first use of their results, so that each consumer waits for as
 * few as possible. Operand order breaks ties, and then the register.
 */
final class ClauseOrder {
  /** How many instructions after the clause are searched for uses. */
  private static final int REACH = 1000;

  private static final class Load implements Comparable<Load> {
    final MachineInstruction instruction;
    final PhysicalRegister result;
    int firstUse = Integer.MAX_VALUE;

    Load(MachineInstruction instruction, PhysicalRegister result) {
      this.instruction = instruction;
      this.result = result;
    }

    @Override
    public int compareTo(Load other) {
      return firstUse != other.firstUse
          ? Integer.compare(firstUse, other.firstUse)
          : result.compareTo(other.result);
    }
  }

  private ClauseOrder() {}

  /** Reorders the clause in its block if that is safe, and returns it as it then stands. */
  static List<MachineInstruction> sort(List<MachineInstruction> clause) {
    List<Load> loads = new ArrayList<>();
    List<MachineInstruction> debugValues = new ArrayList<>();
    for (MachineInstruction member : clause) {
      if (member.isDebug()) {
        debugValues.add(member);
      } else if (isMovable(member)) {
        loads.add(new Load(member, member.operand(0).requirePhysical()));
      } else {
        return clause;
      }
    }
    MachineInstruction after = clause.get(clause.size() - 1).next();
    findFirstUses(loads, after);
    List<Load> waiting = new ArrayList<>(loads);
    Collections.sort(waiting);
    List<MachineInstruction> order = new ArrayList<>();
    while (!waiting.isEmpty()) {
      int next = 0;
      while (isBlocked(waiting.get(next), loads)) {
        next++;
      }
      Load load = waiting.remove(next);
      loads.remove(load);
      order.add(load.instruction);
    }
    moveKillsToLastUses(order);
    order.addAll(debugValues);
    for (MachineInstruction member : order) {
      member.block().moveBefore(after, member);
    }
    return order;
  }

  /** Scalar loads return in any order, so their order gains nothing. */
  private static boolean isMovable(MachineInstruction load) {
    boolean isPlain =
        load.has(Trait.LOAD)
            && !load.has(Trait.STORE)
            && !load.has(Trait.SMEM)
            && !load.has(Trait.SIDE_EFFECTS);
    for (MemoryOperand access : load.memoryOperands()) {
      isPlain &= access.isUnordered();
    }
    return isPlain
        && !load.memoryOperands().isEmpty()
        && load.defCount() == 1
        && load.operand(0).physical() != null;
  }

  private static void findFirstUses(List<Load> loads, @Nullable MachineInstruction start) {
    RegisterSet unused = new RegisterSet();
    for (Load load : loads) {
      unused.add(load.result);
    }
    int rank = 0;
    int distance = 0;
    for (MachineInstruction at = start;
        at != null && distance < REACH && !unused.isEmpty();
        at = at.next()) {
      distance += at.isDebug() ? 0 : 1;
      for (int i = 0; i < at.operandCount() && !at.isDebug(); i++) {
        PhysicalRegister used = at.operand(i).readsRegister() ? at.operand(i).physical() : null;
        for (int k = 0; used != null && k < loads.size() && unused.hasPartOf(used); k++) {
          Load load = loads.get(k);
          if (load.firstUse == Integer.MAX_VALUE && load.result.overlaps(used)) {
            load.firstUse = rank++;
            unused.remove(load.result);
          }
        }
      }
    }
  }

  /**
   * Whether a load that stood earlier, and is not placed yet, shares a register that one writes.
   */
  private static boolean isBlocked(Load load, List<Load> unplaced) {
    for (int i = 0; unplaced.get(i) != load; i++) {
      MachineInstruction earlier = unplaced.get(i).instruction;
      for (Operand operand : load.instruction.operands()) {
        PhysicalRegister register = operand.physical();
        if (register != null
            && (earlier.writes(register) || (operand.isDef() && earlier.reads(register)))) {
          return true;
        }
      }
    }
    return false;
  }

  private static void moveKillsToLastUses(List<MachineInstruction> order) {
    RegisterSet dying = new RegisterSet();
    for (MachineInstruction load : order) {
      for (Operand operand : load.operands()) {
        if (operand.isUse() && operand.isKill()) {
          dying.add(operand.physical());
        }
      }
    }
    for (int i = order.size() - 1; i >= 0; i--) {
      for (Operand operand : order.get(i).operands()) {
        PhysicalRegister register = operand.physical();
        if (register != null && operand.readsRegister()) {
          operand.setKill(dying.hasAllOf(register));
          dying.remove(register);
        }
      }
    }
  }
}
