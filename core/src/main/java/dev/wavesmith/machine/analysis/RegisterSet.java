package dev.wavesmith.machine.analysis;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A mutable set of physical and virtual registers, exact to each 16-bit half. A null register is in
 * no set and adds nothing.
 */
public final class RegisterSet {
  /** The lane mask of a whole virtual register. */
  public static final long ALL_LANES = -1;

  private final BitSet units = new BitSet(0);

  /** No mask is zero. Most sets have no virtual register, and share the empty map. */
  private Map<VirtualRegister, Long> lanes = Map.of();

  /** The registers that the successors of a block list as live on entry. */
  public static RegisterSet declaredAfter(MachineBlock block) {
    RegisterSet set = new RegisterSet();
    for (MachineBlock successor : block.successors()) {
      for (MachineBlock.LiveIn liveIn : successor.liveIns()) {
        set.add(liveIn);
      }
    }
    return set;
  }

  private void add(MachineBlock.LiveIn liveIn) {
    PhysicalRegister register = liveIn.register();
    if (liveIn.laneMask() == ALL_LANES || register.unitCount() == 1) {
      add(register);
      return;
    }
    for (int half = 0; half < register.unitCount(); half++) {
      // Of each pair of lanes, the lower bit is the high half.
      if ((liveIn.laneMask() >>> (half ^ 1) & 1) != 0) {
        units.set(register.firstUnit() + half);
      }
    }
  }

  public RegisterSet copy() {
    RegisterSet copy = new RegisterSet();
    copy.addAll(this);
    return copy;
  }

  public boolean isEmpty() {
    return units.isEmpty() && lanes.isEmpty();
  }

  public void add(@Nullable PhysicalRegister register) {
    if (register != null) {
      units.set(register.firstUnit(), register.endUnit());
    }
  }

  /** Adds the units from {@code first} up to {@code end}, which need not make one register. */
  public void addUnits(int first, int end) {
    units.set(first, end);
  }

  public void remove(@Nullable PhysicalRegister register) {
    if (register != null) {
      units.clear(register.firstUnit(), register.endUnit());
    }
  }

  public boolean hasPartOf(@Nullable PhysicalRegister register) {
    if (register != null) {
      for (int unit = register.firstUnit(); unit < register.endUnit(); unit++) {
        if (units.get(unit)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether it has either half of the 32-bit register that a unit belongs to. */
  public boolean hasPartOfDword(int unit) {
    return units.get(unit) || units.get(unit ^ 1);
  }

  public boolean hasAllOf(PhysicalRegister register) {
    return units.nextClearBit(register.firstUnit()) >= register.endUnit();
  }

  /** The first unit of a physical register in the set, from this one on; negative if none is. */
  public int nextUnit(int from) {
    return units.nextSetBit(from);
  }

  /** How many 32-bit registers of a file have a part in the set. */
  public int count(RegisterFile file) {
    int count = 0;
    int end = file.firstUnit() + 2 * file.count();
    int start = units.nextSetBit(file.firstUnit());
    while (start >= 0 && start < end) {
      int stop = Math.min(end, (units.nextClearBit(start) + 1) & ~1);
      count += (stop - (start & ~1)) / 2;
      start = units.nextSetBit(stop);
    }
    return count;
  }

  public void add(VirtualRegister register, long mask) {
    setLanes(register, lanesOf(register) | mask);
  }

  public void remove(VirtualRegister register, long mask) {
    setLanes(register, lanesOf(register) & ~mask);
  }

  /** The lane mask of the parts that are in the set. Bits past the register's end mean nothing. */
  public long lanesOf(VirtualRegister register) {
    return lanes.getOrDefault(register, 0L);
  }

  public boolean hasPartOf(VirtualRegister register) {
    return lanes.containsKey(register);
  }

  /** Those that have a part in the set, in the order in which they were added. */
  public Set<VirtualRegister> virtualRegisters() {
    return Collections.unmodifiableSet(lanes.keySet());
  }

  private void setLanes(VirtualRegister register, long mask) {
    if (mask != 0) {
      lanes = lanes instanceof LinkedHashMap ? lanes : new LinkedHashMap<>();
      lanes.put(register, mask);
    } else if (!lanes.isEmpty()) {
      lanes.remove(register);
    }
  }

  public void addAll(RegisterSet other) {
    units.or(other.units);
    for (Map.Entry<VirtualRegister, Long> each : other.lanes.entrySet()) {
      add(each.getKey(), each.getValue());
    }
  }

  /** Adds another set, and gives what this one lacked of it. */
  RegisterSet addNew(RegisterSet other) {
    RegisterSet added = new RegisterSet();
    added.units.or(other.units);
    added.units.andNot(units);
    units.or(added.units);
    for (Map.Entry<VirtualRegister, Long> each : other.lanes.entrySet()) {
      long known = lanesOf(each.getKey());
      if ((each.getValue() & ~known) != 0) {
        added.setLanes(each.getKey(), each.getValue() & ~known);
        setLanes(each.getKey(), each.getValue() | known);
      }
    }
    return added;
  }

  /** Empties this set into a new one. */
  RegisterSet takeAll() {
    RegisterSet taken = new RegisterSet();
    taken.units.or(units);
    taken.lanes = lanes;
    units.clear();
    lanes = Map.of();
    return taken;
  }

  /** Takes time by the size of the smaller set. */
  public void removeAll(RegisterSet other) {
    units.andNot(other.units);
    Set<VirtualRegister> fewer = (lanes.size() < other.lanes.size() ? lanes : other.lanes).keySet();
    for (VirtualRegister register : fewer.toArray(new VirtualRegister[0])) {
      remove(register, other.lanesOf(register));
    }
  }

  /** Adds what an instruction reads from outside its bundle. A debug instruction reads nothing. */
  public void addReads(MachineInstruction instruction) {
    for (int i = 0; i < instruction.operandCount() && !instruction.isDebug(); i++) {
      addRead(instruction.operand(i));
    }
  }

  void addRead(Operand operand) {
    if (operand.isUse() && operand.readsRegister()) {
      add(operand.physical());
      VirtualRegister virtual = operand.virtual();
      if (virtual != null) {
        add(virtual, lanesOf(operand, virtual));
      }
    }
  }

  /** Adds all whose value an instruction ends: what it writes, and what a call may change. */
  public void addWrites(MachineInstruction instruction) {
    markWrites(instruction, true);
  }

  public void removeWrites(MachineInstruction instruction) {
    markWrites(instruction, false);
  }

  private void markWrites(MachineInstruction instruction, boolean isIn) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister physical = operand.physical();
      VirtualRegister virtual = operand.virtual();
      if (physical != null && operand.isDef()) {
        units.set(physical.firstUnit(), physical.endUnit(), isIn);
      } else if (virtual != null && operand.isDef()) {
        // A write of a part that is marked undef gives up the other parts.
        long mask = operand.isUndef() ? ALL_LANES : lanesOf(operand, virtual);
        setLanes(virtual, isIn ? lanesOf(virtual) | mask : lanesOf(virtual) & ~mask);
      } else if (operand.kind() == Operand.Kind.REGISTER_MASK
          || operand.kind() == Operand.Kind.CUSTOM_REGISTER_MASK) {
        markClobbers(operand, isIn);
      }
    }
  }

  private void markClobbers(Operand mask, boolean isIn) {
    for (int unit = 0; unit < PhysicalRegister.UNITS; unit++) {
      if (units.get(unit) != isIn) {
        PhysicalRegister whole = PhysicalRegister.covering(unit & ~1, 2);
        if (whole == null || mask.clobbers(whole)) {
          units.set(unit, isIn);
        }
      }
    }
  }

  /** Turns what is live after an instruction into what is live before it. */
  public void stepBack(MachineInstruction instruction) {
    removeWrites(instruction);
    // A phi reads on the edges that lead to it.
    if (!instruction.isPhi()) {
      addReads(instruction);
    }
  }

  /** The lanes that an operand names. They end with the register, if its class is known. */
  private static long lanesOf(Operand operand, VirtualRegister register) {
    SubregisterIndex part = operand.subregister();
    if (part != null) {
      return part.laneMask();
    }
    return register.registerClass() == null
        ? ALL_LANES
        : ALL_LANES >>> (Long.SIZE - 2 * ((register.registerClass().bits() + 31) / 32));
  }
}
