package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules about the contents of LDS. A wave's own LDS instructions keep their order, but two
 * things do not follow it: the accesses of other waves, and <em>transfers</em>, which fill LDS from
 * memory or drain it to memory.
 *
 * <p>Addresses are not known, and pipelined code rightly uses one buffer while another is in
 * transfer. So the hardware's view takes a conflict for likely in two cases only: both accesses
 * have their address in the same register, or the wave's first transfer has not finished, so that
 * no other buffer can be ready.
 */
final class LdsOrder {
  private static final List<Event> TRANSFERS =
      List.of(Event.LOAD, Event.ASYNC_LOAD, Event.ASYNC_STORE, Event.TENSOR);

  /** The events whose LDS address is in a VGPR. */
  private static final List<Event> ADDRESSED =
      List.of(Event.LDS, Event.ASYNC_LOAD, Event.ASYNC_STORE);

  /** The bytes of the widest access of one lane. */
  private static final int WIDEST_ACCESS = 16;

  private final WaitModel model;
  private final Queues queues;
  private final boolean followsTransfers;
  private final boolean followsAddresses;
  private @Nullable Set<MachineInstruction> barriersBeforeWrites;

  LdsOrder(WaitModel model, Queues queues) {
    this.model = model;
    this.queues = queues;
    followsTransfers = model.isExact && hasTransfers(model);
    followsAddresses = followsTransfers && model.function.contents().mayHave(Trait.ASYNC_CNT);
  }

  private static boolean hasTransfers(WaitModel model) {
    for (Opcode opcode : model.function.contents().opcodes()) {
      if (MemoryAccess.isLdsDma(opcode)) {
        return true;
      }
    }
    return false;
  }

  void enterFunction() {
    queues.untriedTransfers = followsTransfers ? -1 : 0;
    if (!model.function.info().entryFunction) {
      passCall();
    }
  }

  /** A caller or a callee may have written LDS. */
  void passCall() {
    noteWrite();
  }

  /**
   * A compiler lets an access pass a load into LDS if it knows that they differ. Such code is left
   * in peace once anything else can have written what it reads.
   */
  private void noteWrite() {
    if (followsTransfers) {
      queues.untriedTransfers &= ~transferBit(Event.LOAD, true);
      queues.release(model.queue(Event.LOAD), Slot.FIRST_FILL);
    }
  }

  private static int transferBit(Event event, boolean fills) {
    return (fills ? 1 : 2) << (2 * TRANSFERS.indexOf(event));
  }

  /** Records what an event that has just started does to LDS. */
  void hold(Event event, int queue, MachineInstruction instruction) {
    if (MemoryAccess.isLdsDma(instruction)) {
      if (TRANSFERS.contains(event)) {
        holdTransfer(event, queue, instruction);
      }
    } else if (model.isExact && (event == Event.LDS || event == Event.FLAT_LDS)) {
      if (writes(instruction)) {
        queues.hold(queue, Slot.LDS, instruction);
        noteWrite();
      } else if (reads(instruction)) {
        queues.hold(queue, Slot.LDS_READ, instruction);
      }
    }
    PhysicalRegister address =
        followsAddresses && ADDRESSED.contains(event) ? address(instruction) : null;
    if (address != null) {
      queues.hold(queue, Slot.source(address.index()), instruction);
    }
  }

  private void holdTransfer(Event event, int queue, MachineInstruction transfer) {
    boolean fills = MemoryAccess.writesLdsByDma(transfer);
    if (fills) {
      if (model.isExact && !queues.isInFlight(queue, Slot.LDS)) {
        queues.hold(queue, Slot.LEADING_FILL, transfer);
      }
      queues.hold(queue, Slot.LDS, transfer);
      queues.hold(queue, scopeSlot(transfer), transfer);
    } else if (model.isExact) {
      queues.hold(queue, Slot.LDS_READ, transfer);
    }
    if ((queues.untriedTransfers & transferBit(event, fills)) != 0) {
      queues.untriedTransfers &= ~transferBit(event, fills);
      queues.hold(queue, fills ? Slot.FIRST_FILL : Slot.FIRST_DRAIN, transfer);
    }
  }

  private static int scopeSlot(MachineInstruction instruction) {
    for (MemoryOperand access : instruction.memoryOperands()) {
      if (access.isStore() && access.annotations().aliasScope() != null) {
        return Slot.SCOPED_LDS;
      }
    }
    return Slot.UNSCOPED_LDS;
  }

  /** A register that is written no longer holds the address of an access in flight. */
  void forgetAddresses(MachineInstruction instruction) {
    for (int i = 0; followsAddresses && i < instruction.defCount(); i++) {
      PhysicalRegister register = instruction.operand(i).physical();
      if (register != null && register.file() == RegisterFile.VGPR) {
        for (int k = 0; k < register.dwords(); k++) {
          for (Event event : ADDRESSED) {
            queues.release(model.queue(event), Slot.source(register.index() + k));
          }
        }
      }
    }
  }

  /** What must have finished before a wave tells the others that it has arrived. */
  void findAtBarrier(MachineInstruction barrier, NeedFinder needs) {
    for (long rest = queues.busy(); rest != 0; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      WaitRule rule =
          isPipelined(queue) ? WaitRule.TRANSFER_AT_BARRIER : WaitRule.LDS_WRITE_AT_BARRIER;
      needs.addForSlot(rule, barrier, queue, Slot.LDS);
      if (queues.isInFlight(queue, Slot.LDS_READ) && isFollowedByWrite(barrier)) {
        needs.addForSlot(WaitRule.LDS_READ_AT_BARRIER, barrier, queue, Slot.LDS_READ);
      }
    }
  }

  /** Whether the program has waited for some transfers of a run, and left the later ones. */
  private boolean isPipelined(int queue) {
    MachineInstruction write = queues.cause(queue, Slot.LDS);
    return write != null
        && MemoryAccess.isLdsDma(write)
        && !queues.isInFlight(queue, Slot.LEADING_FILL)
        && !queues.isInFlight(queue, Slot.FIRST_FILL);
  }

  /** The other waves run the same code, so they write LDS where this one does. */
  private boolean isFollowedByWrite(MachineInstruction barrier) {
    if (barriersBeforeWrites == null) {
      barriersBeforeWrites = Barriers.before(model.function, this::writes);
    }
    return barriersBeforeWrites.contains(barrier);
  }

  /** What an instruction needs because it, or something in flight, is a transfer. */
  void find(MachineInstruction instruction, NeedFinder needs) {
    if (!model.isExact || !instruction.memoryOperands().isEmpty()) {
      findByMemoryOperands(instruction, needs);
    } else if (followsTransfers && (reads(instruction) || writes(instruction))) {
      long own = model.eventsOf(instruction);
      for (Event transfer : TRANSFERS) {
        if ((own & transfer.bit) == 0 || !MemoryAccess.isLdsDma(instruction)) {
          findAfterTransfer(instruction, transfer, needs);
        }
      }
      if (MemoryAccess.readsLdsByDma(instruction)) {
        needs.addForSlot(WaitRule.LDS_IN_FLIGHT, instruction, model.queue(Event.LDS), Slot.LDS);
      }
      if (followsAddresses) {
        findAtSameAddress(instruction, needs);
      }
    }
  }

  private void findAfterTransfer(MachineInstruction access, Event transfer, NeedFinder needs) {
    int queue = model.queue(transfer);
    // Two fills that are in flight together are the usual way to load two buffers.
    if (!MemoryAccess.writesLdsByDma(access)) {
      boolean isLikely =
          queues.isInFlight(queue, Slot.FIRST_FILL) && (transfer != Event.LOAD || reads(access));
      needs.addForSlot(rule(isLikely), access, queue, Slot.LDS);
    }
    if (writes(access)) {
      needs.addForSlot(
          rule(queues.isInFlight(queue, Slot.FIRST_DRAIN)), access, queue, Slot.LDS_READ);
    }
  }

  private static WaitRule rule(boolean isLikely) {
    return isLikely ? WaitRule.LDS_IN_FLIGHT : WaitRule.LDS_AFTER_DMA;
  }

  /** Even two asynchronous loads may write LDS in any order. */
  private void findAtSameAddress(MachineInstruction access, NeedFinder needs) {
    PhysicalRegister address = address(access);
    for (int i = 0; address != null && i < ADDRESSED.size(); i++) {
      int queue = model.queue(ADDRESSED.get(i));
      int slot = Slot.source(address.index());
      MachineInstruction earlier =
          queues.isInFlight(queue, slot) ? queues.cause(queue, slot) : null;
      if (earlier != null
          && (MemoryAccess.isLdsDma(access) || MemoryAccess.isLdsDma(earlier))
          && (writes(access) || writes(earlier))
          && mayOverlap(access, earlier)) {
        needs.addForSlot(WaitRule.LDS_IN_FLIGHT, access, queue, slot);
      }
    }
  }

  /** Two transfers at different offsets are the parts of one copy. */
  private static boolean mayOverlap(MachineInstruction one, MachineInstruction other) {
    boolean areBothTransfers = MemoryAccess.isLdsDma(one) && MemoryAccess.isLdsDma(other);
    return Math.abs(offset(one) - offset(other)) < (areBothTransfers ? 1 : WIDEST_ACCESS);
  }

  /** What llc waits for: the loads into LDS that the alias information does not rule out. */
  private void findByMemoryOperands(MachineInstruction instruction, NeedFinder needs) {
    int queue = model.queue(Event.LOAD);
    if (!queues.isInFlight(queue, Slot.LDS) || MemoryAccess.writesLdsByDma(instruction)) {
      return;
    }
    // An access with no memory operand may go anywhere, and LLVM 22 lets it pass.
    if (model.curesMissed && instruction.memoryOperands().isEmpty() && isAccess(instruction)) {
      needs.addForSlot(WaitRule.LDS_AFTER_DMA, instruction, queue, Slot.LDS);
    }
    for (MemoryOperand access : instruction.memoryOperands()) {
      if (!MemoryAccess.mayBeLds(access)) {
        continue;
      }
      if (access.base().value() == null
          || access.annotations().isSameAs(MemoryOperand.Annotations.NONE)) {
        needs.addForSlot(WaitRule.LDS_AFTER_DMA, instruction, queue, Slot.LDS);
        continue;
      }
      needs.addForSlot(WaitRule.LDS_AFTER_DMA, instruction, queue, Slot.SCOPED_LDS);
      if (model.curesMissed) {
        needs.addForSlot(WaitRule.LDS_AFTER_UNSCOPED_DMA, instruction, queue, Slot.UNSCOPED_LDS);
      }
    }
  }

  private boolean reads(MachineInstruction instruction) {
    return MemoryAccess.isLdsDma(instruction)
        ? MemoryAccess.readsLdsByDma(instruction)
        : instruction.has(Trait.LOAD) && isAccess(instruction);
  }

  private boolean writes(MachineInstruction instruction) {
    return MemoryAccess.isLdsDma(instruction)
        ? MemoryAccess.writesLdsByDma(instruction)
        : instruction.has(Trait.STORE) && isAccess(instruction);
  }

  /** Whether it is an LDS or a flat instruction that may touch data in LDS. */
  private boolean isAccess(MachineInstruction instruction) {
    if (!instruction.has(Trait.DS)) {
      return model.reachesLdsByFlat(instruction);
    }
    return instruction.has(Trait.LGKM_CNT)
        && MemoryAccess.mayLoadOrStore(instruction)
        && !instruction.is(Op.DS_ATOMIC_BARRIER_ARRIVE_RTN_B64)
        && !MemoryAccess.isGds(instruction);
  }

  /** The VGPR that holds the LDS address of an LDS instruction or an asynchronous transfer. */
  private @Nullable PhysicalRegister address(MachineInstruction instruction) {
    Operand address = null;
    if (instruction.has(Trait.DS)) {
      address = isAccess(instruction) ? instruction.operand(OperandName.ADDR) : null;
    } else if (instruction.has(Trait.ASYNC_CNT)) {
      boolean fills = MemoryAccess.writesLdsByDma(instruction);
      address = instruction.operand(fills ? OperandName.VDST : OperandName.VDATA);
    }
    return address == null ? null : address.physical();
  }

  /** For an instruction with two offsets, this is the least that the first can mean. */
  private static long offset(MachineInstruction instruction) {
    Operand first = instruction.operand(OperandName.OFFSET0);
    Operand only = instruction.operand(OperandName.OFFSET);
    return first != null ? first.immediate() * Integer.BYTES : only == null ? 0 : only.immediate();
  }
}
