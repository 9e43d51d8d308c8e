package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.Message;
import dev.wavesmith.machine.Contents;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says what an instruction must wait for, given what is in flight. It changes nothing. */
public final class NeedFinder {
  /** The events that read EXEC after their instruction has issued. */
  private static final long READ_EXEC_LATE =
      Event.EXPORT.bit
          | Event.POSITION_EXPORT.bit
          | Event.PARAMETER_EXPORT.bit
          | Event.PRIMITIVE_EXPORT.bit
          | Event.DUAL_SOURCE_EXPORT.bit
          | Event.GDS_SOURCES.bit;

  private static final long LOADS = Event.LOAD.bit | Event.FLAT_MEMORY.bit;
  private static final int SLEEP_FOR_EVER = 1 << 15;

  private final Scoreboard board;
  private final WaitModel model;
  private final Queues queues;
  private final Target target;
  private final List<Need> needs = new ArrayList<>();

  public NeedFinder(Scoreboard board) {
    this.board = board;
    model = board.model;
    queues = board.queues;
    target = model.target;
  }

  /** The needs of an instruction that is not a wait. The next call reuses the list. */
  public List<Need> needsOf(MachineInstruction instruction) {
    needs.clear();
    if (queues.busy() == 0) {
      return needs;
    }
    if (model.isExact) {
      findBlocking(instruction);
    }
    if (isReturn(instruction)) {
      findAtReturn(instruction);
    } else if (instruction.hasInBundle(Trait.CALL)) {
      findAtCall(instruction);
    } else if (!instruction.is(Op.S_ENDPGM) && !instruction.is(Op.S_ENDPGM_SAVED)) {
      findByOpcode(instruction);
      board.lds.find(instruction, this);
      if (model.curesMissed && !instruction.has(Trait.VALU)) {
        findScalar(instruction);
      }
      for (int i = 0; i < instruction.operandCount(); i++) {
        Operand operand = instruction.operand(i);
        PhysicalRegister register = touchedRegister(instruction, operand);
        if (register != null) {
          findInRegister(instruction, operand, register, queues.busy());
          if (model.isExpertMode()
              && operand.isDef()
              && register.file() == RegisterFile.VGPR
              && !model.runsOnValu(instruction)) {
            findValuReaders(instruction, register);
          }
        }
      }
    }
    coverFlatResult(instruction);
    return needs;
  }

  /** What a release of LDS needs: that the loads into LDS have arrived. */
  public List<Need> needsOfLdsRelease(MachineInstruction instruction) {
    needs.clear();
    addForSlot(WaitRule.LDS_AFTER_DMA, instruction, model.queue(Event.LOAD), Slot.LDS);
    return needs;
  }

  /** Whether the instruction hands control back to code that expects nothing to be in flight. */
  public static boolean isReturn(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.SI_RETURN,
          Op.SI_RETURN_TO_EPILOG,
          Op.SI_WHOLE_WAVE_FUNC_RETURN,
          Op.S_SETPC_B64_return ->
          true;
      default -> false;
    };
  }

  public static boolean branchesOnVccz(MachineInstruction instruction) {
    return (instruction.is(Op.S_CBRANCH_VCCZ) || instruction.is(Op.S_CBRANCH_VCCNZ))
        && !(instruction.operandCount() > 1 && instruction.operand(1).isUndef());
  }

  /** Whether there may be a branch on VCCZ, on a GPU where the flag can differ from VCC. */
  public static boolean mayBranchOnStaleVccz(MachineFunction function) {
    Contents contents = function.contents();
    return function.target().has(Feature.PARTIAL_VCC_WRITE_BUG)
        && (contents.mayHave(Op.S_CBRANCH_VCCZ) || contents.mayHave(Op.S_CBRANCH_VCCNZ));
  }

  /** The register that the hardware reads or writes for an operand, or null. */
  static @Nullable PhysicalRegister touchedRegister(
      MachineInstruction instruction, Operand operand) {
    PhysicalRegister register = operand.physical();
    if (register == null || !register.isVector()) {
      return register;
    }
    boolean isOnlyForLiveness =
        operand.isImplicit()
            ? MemoryAccess.mayLoadOrStore(instruction)
            : operand.isUse()
                && operand.tied() != null
                && instruction.has(Trait.TIED_SOURCE_NOT_READ);
    return isOnlyForLiveness ? null : register;
  }

  private void findBlocking(MachineInstruction instruction) {
    for (long rest = queues.busy(); rest != 0; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      if (queues.age(queue, Slot.BLOCKING) != Queues.NOT_IN_FLIGHT) {
        MachineInstruction cause = queues.cause(queue, Slot.BLOCKING);
        if (cause != null) {
          addForSlot(ruleOfLoneGds(cause), instruction, queue, Slot.BLOCKING);
        } else if (!onlySetsMode(instruction)) {
          addForSlot(WaitRule.CALLEE_ENTRY, instruction, queue, Slot.BLOCKING);
        }
      }
    }
  }

  private static WaitRule ruleOfLoneGds(MachineInstruction access) {
    return MemoryAccess.synchronizesWaves(access) ? WaitRule.WAVE_SYNC_ALONE : WaitRule.GDS_ALONE;
  }

  /** Whether it can stand before a function's first wait, since it touches no data. */
  private static boolean onlySetsMode(MachineInstruction instruction) {
    return instruction.is(Op.S_NOP)
        || instruction.is(Op.S_SETPRIO)
        || instruction.opcode().operation().equals("S_SETREG_IMM32_B32");
  }

  private void findAtReturn(MachineInstruction instruction) {
    Wait results = model.waitForResults();
    for (long rest = queues.busy(); rest != 0; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      Counter counter = model.counter(queue);
      if (results.has(counter) && (queues.events & model.events(queue)) != Event.INVALIDATE.bit) {
        int unit = queues.youngest(queue, 0, PhysicalRegister.UNITS);
        if (unit == Queues.NOT_IN_FLIGHT) {
          addForAll(WaitRule.RETURN_WHILE_BUSY, instruction, 1L << queue);
        } else {
          MachineInstruction cause = queues.cause(queue, unit);
          WaitRule rule =
              isGuessedLds(counter, cause) ? WaitRule.FLAT_MAY_BE_LDS : WaitRule.RETURN_IN_FLIGHT;
          PhysicalRegister register = PhysicalRegister.covering(unit & ~1, 2);
          needs.add(new Need(rule, instruction, counter, 0, register, cause));
        }
      }
    }
  }

  /** The callee waits for its arguments, so only its address and the return address matter. */
  private void findAtCall(MachineInstruction instruction) {
    long scalarQueues = board.busy(Counter.SCALAR.on(target));
    for (int i = 0; i < Math.min(instruction.defCount() + 1, instruction.operandCount()); i++) {
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.physical();
      if (register != null && !operand.isImplicit()) {
        findInRegister(instruction, operand, register, scalarQueues);
      }
    }
  }

  private void findByOpcode(MachineInstruction instruction) {
    if ((queues.events & READ_EXEC_LATE) != 0 && instruction.writes(PhysicalRegister.EXEC)) {
      addForEvents(WaitRule.EXEC_BEFORE_EXPORT, instruction, READ_EXEC_LATE);
    }
    if (board.has(Event.VECTOR_TRANSLATION) && MemoryAccess.isVectorAtomic(instruction)) {
      int queue = model.queue(Event.VECTOR_TRANSLATION);
      addForSlot(WaitRule.ATOMIC_IN_REPLAY, instruction, queue, Slot.PLAIN_ACCESS);
    }
    if (board.has(Event.GDS) && MemoryAccess.isAlwaysGds(instruction)) {
      int queue = model.queue(Event.GDS);
      int age = queues.age(queue, Slot.GDS);
      if (age != Queues.NOT_IN_FLIGHT) {
        int count = Math.min(age, model.max(queue) - 1);
        MachineInstruction cause = queues.cause(queue, Slot.GDS);
        needs.add(
            new Need(ruleOfLoneGds(instruction), instruction, Counter.DS, count, null, cause));
      }
    }
    switch (instruction.opcode().id()) {
      case Op.BUFFER_WBINVL1,
          Op.BUFFER_WBINVL1_SC,
          Op.BUFFER_WBINVL1_VOL,
          Op.BUFFER_GL0_INV,
          Op.BUFFER_GL1_INV ->
          addForEvents(WaitRule.INVALIDATE_DURING_LOAD, instruction, LOADS);
      case Op.S_SENDMSG, Op.S_SENDMSGHALT -> findAtMessage(instruction);
      case Op.S_CBRANCH_VCCZ, Op.S_CBRANCH_VCCNZ -> {
        if (target.has(Feature.SCALAR_LOAD_VCCZ_BUG) && branchesOnVccz(instruction)) {
          addForEvents(WaitRule.VCCZ_DURING_SCALAR_LOAD, instruction, Event.SCALAR.bit);
        }
      }
      default -> {
        if (Barriers.signals(instruction)) {
          findAtBarrier(instruction);
        }
      }
    }
  }

  private void findAtMessage(MachineInstruction message) {
    long id = Message.id(target).get(message.operand(0).immediate());
    if (target.has(Feature.GEOMETRY_MESSAGES) && id == Message.GS_DONE) {
      addForEvents(WaitRule.GEOMETRY_DONE, message, LOADS);
    } else if (target.has(Feature.VGPR_DEALLOCATION) && id == Message.DEALLOCATE_VGPRS) {
      addForSlot(WaitRule.FREE_DURING_STORE, message, model.queue(Event.STORE), Slot.SCRATCH_STORE);
    }
  }

  private void findAtBarrier(MachineInstruction instruction) {
    if (target.has(Feature.AUTO_WAITCNT_BEFORE_BARRIER)) {
      return;
    }
    // Compiled code has a fence for this, where it needs one.
    if (model.isExact) {
      board.lds.findAtBarrier(instruction, this);
    }
    if (instruction.is(Op.S_BARRIER) && !target.has(Feature.BACK_OFF_BARRIER)) {
      long busy = queues.busy() & ~model.queues(Counter.TRANSLATION);
      addForAll(WaitRule.BUSY_AT_BARRIER, instruction, busy);
    }
  }

  /** The rules that LLVM 22 lacks about scalar accesses and sleep. */
  private void findScalar(MachineInstruction instruction) {
    int queue = model.queue(Event.SCALAR);
    if (instruction.is(Op.S_DCACHE_WB) || instruction.is(Op.S_DCACHE_WB_VOL)) {
      addForSlot(WaitRule.WRITE_BACK_DURING_STORE, instruction, queue, Slot.SCALAR_STORE);
    } else if (MemoryAccess.isScalarPrefetch(instruction) || sleepsForEver(instruction)) {
      addForAll(WaitRule.TRANSLATION_IN_FLIGHT, instruction, board.busy(Counter.TRANSLATION));
    } else if (instruction.has(Trait.SMEM)
        && instruction.has(Trait.LOAD)
        && instruction.operand(OperandName.SBASE) != null) {
      addForSlot(WaitRule.LOAD_DURING_INVALIDATE, instruction, queue, Slot.SCALAR_INVALIDATE);
    }
  }

  private static boolean sleepsForEver(MachineInstruction instruction) {
    return (instruction.is(Op.S_SLEEP) || instruction.is(Op.S_MONITOR_SLEEP))
        && (instruction.operand(0).immediate() & SLEEP_FOR_EVER) != 0;
  }

  /** In expert mode, a load may land in a register before an earlier VALU has read it. */
  private void findValuReaders(MachineInstruction instruction, PhysicalRegister register) {
    int first = Slot.source(register.index());
    for (long rest = board.busy(Counter.VALU_RESULT); rest != 0; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      int slot = queues.youngest(queue, first, first + register.dwords());
      WaitRule rule =
          board.skippedValus.holdsCopies(queue) ? ruleOfCopies() : WaitRule.OVERWRITE_VALU_SOURCE;
      if (slot != Queues.NOT_IN_FLIGHT && rule != null) {
        addForSlot(rule, instruction, queue, slot, register);
      }
    }
  }

  private @Nullable WaitRule ruleOfCopies() {
    return board.skippedValus.mayHaveMiscounted() ? WaitRule.SKIPPED_VALU_COUNT : null;
  }

  /**
   * A wait for vmcnt that is written shows that a flat access goes to memory, where it is taken to.
   * One that is missing shows nothing, so its cure covers LDS too.
   */
  private void coverFlatResult(MachineInstruction instruction) {
    int queue = model.queue(Event.LOAD);
    if (!queues.isInFlight(queue, Slot.FLAT_RESULT)) {
      return;
    }
    for (int i = 0; i < needs.size(); i++) {
      if (needs.get(i).counter() == Counter.LOAD
          && needs.get(i).rule().standing() != Standing.CAUTIOUS) {
        MachineInstruction flat = Objects.requireNonNull(queues.cause(queue, Slot.FLAT_RESULT));
        PhysicalRegister result = flat.operand(0).physical();
        needs.add(new Need(WaitRule.FLAT_MAY_BE_LDS, instruction, Counter.DS, 0, result, flat));
        return;
      }
    }
  }

  private void findInRegister(
      MachineInstruction instruction, Operand operand, PhysicalRegister register, long candidates) {
    int first = model.firstUnit(register);
    int end = model.endUnit(register);
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      int unit = queues.youngest(queue, first, end);
      if (unit != Queues.NOT_IN_FLIGHT) {
        unit = narrowToHalf(instruction, operand, register, queue, unit);
      }
      if (unit != Queues.NOT_IN_FLIGHT && !(model.isExact && register.isConstant())) {
        WaitRule rule = conflict(instruction, operand, register, queue, unit);
        if (rule != null) {
          addForSlot(rule, instruction, queue, unit, register);
        }
        boolean keepsOrder =
            rule == WaitRule.OVERWRITE_IN_ORDER
                || (rule == null && model.counter(queue) == Counter.LOAD);
        if (keepsOrder && model.isExact) {
          findBehindLatest(instruction, operand, register, queue);
        }
      }
    }
  }

  /** An older load of another part of the register may not keep the order that the latest does. */
  private void findBehindLatest(
      MachineInstruction instruction, Operand operand, PhysicalRegister register, int queue) {
    for (int unit = model.firstUnit(register); unit < model.endUnit(register); unit++) {
      WaitRule rule =
          queues.isInFlight(queue, unit)
              ? conflict(instruction, operand, register, queue, unit)
              : null;
      if (rule != null && rule != WaitRule.OVERWRITE_IN_ORDER) {
        addForSlot(rule, instruction, queue, unit, register);
      }
    }
  }

  /** The unit in flight that matters to an access which may leave the other half to its queue. */
  private int narrowToHalf(
      MachineInstruction access, Operand operand, PhysicalRegister register, int queue, int unit) {
    int half = model.halfUsed(access, operand, register);
    Counter counter = model.counter(queue);
    boolean sharesOrder =
        half != WaitModel.WHOLE
            && (counter == Counter.LOAD || counter == Counter.DS)
            && (model.eventsOf(access) & model.events(queue)) != 0;
    return sharesOrder ? queues.youngest(queue, half, half + 1) : unit;
  }

  /** The rule that an operand breaks by touching a unit in flight, or null if it may. */
  private @Nullable WaitRule conflict(
      MachineInstruction instruction,
      Operand operand,
      PhysicalRegister register,
      int queue,
      int unit) {
    MachineInstruction cause = Objects.requireNonNull(queues.cause(queue, unit));
    Counter counter = model.counter(queue);
    boolean writes = operand.isDef();
    if (counter == Counter.TRANSLATION) {
      return writes ? WaitRule.OVERWRITE_REPLAY_SOURCE : null;
    } else if (counter == Counter.MEMORY_SOURCE) {
      if (writes && (!model.isExact || board.mayStillRead(queue, register))) {
        return WaitRule.OVERWRITE_SOURCE;
      }
      return writes && board.prefetchHolds(queue, register) ? WaitRule.PREFETCH_ADDRESS : null;
    } else if (counter == Counter.EXPORT && !cause.has(Trait.LDSDIR)) {
      if (writes) {
        return WaitRule.OVERWRITE_SOURCE;
      }
      return board.has(Event.PARAMETER_LOAD) ? WaitRule.READ_BESIDE_PARAMETER_LOAD : null;
    } else if (counter == Counter.VALU_RESULT && model.runsOnValu(instruction)) {
      return null;
    } else if (board.skippedValus.holdsCopies(queue)) {
      return ruleOfCopies();
    } else if (isGuessedLds(counter, cause)) {
      return WaitRule.FLAT_MAY_BE_LDS;
    }
    // A load of half a register names the other half as a source, and merges on arrival.
    boolean merges =
        operand.tied() != null && !instruction.has(Trait.STORE) && !instruction.has(Trait.VALU);
    if (!writes && !merges) {
      return MemoryAccess.isVectorPrefetch(instruction)
          ? WaitRule.PREFETCH_ADDRESS
          : WaitRule.READ_IN_FLIGHT;
    }
    boolean dependsOnFlat = model.isTakenForMemory(instruction) || model.isTakenForMemory(cause);
    int returnPaths = model.returnPaths(instruction);
    // The cause is that of one way to here, but the paths are those of all ways.
    boolean staysBehind = board.returnPaths.staysBehind(returnPaths, register);
    if (writes && counter == Counter.LOAD && staysBehind) {
      return dependsOnFlat ? WaitRule.FLAT_MAY_BE_LDS : null;
    } else if ((staysBehind || returnPaths == 0) && returnsInOrder(instruction, cause, queue)) {
      return dependsOnFlat ? WaitRule.FLAT_MAY_BE_LDS : WaitRule.OVERWRITE_IN_ORDER;
    }
    return writes ? WaitRule.OVERWRITE_IN_FLIGHT : WaitRule.READ_IN_FLIGHT;
  }

  /** Whether only the lack of memory operands makes a flat access count as one to LDS. */
  private boolean isGuessedLds(Counter counter, @Nullable MachineInstruction cause) {
    return counter == Counter.DS
        && cause != null
        && cause.has(Trait.FLAT)
        && cause.memoryOperands().isEmpty();
  }

  private boolean returnsInOrder(MachineInstruction later, MachineInstruction earlier, int queue) {
    long shared = model.eventsOf(later) & model.eventsOf(earlier) & model.events(queue);
    if (shared == 0 || !model.keepOrder(shared)) {
      return false;
    }
    // A flat load keeps its place only among those that go where its address points.
    if (model.reachesLdsByFlat(later)) {
      return false;
    }
    if (model.counter(queue) == Counter.DS && earlier.has(Trait.FLAT)) {
      return false;
    }
    return !MemoryAccess.isVectorMemory(later)
        || (target.has(Feature.VMEM_WRITE_VGPR_IN_ORDER)
            && Integer.bitCount(model.pathsInFlight(later) | model.pathsInFlight(earlier)) <= 1);
  }

  /** Needs a slot that is no register to have left its queue. */
  void addForSlot(WaitRule rule, MachineInstruction instruction, int queue, int slot) {
    addForSlot(rule, instruction, queue, slot, null);
  }

  private void addForSlot(
      WaitRule rule,
      MachineInstruction instruction,
      int queue,
      int slot,
      @Nullable PhysicalRegister register) {
    int age = queues.age(queue, slot);
    if (age != Queues.NOT_IN_FLIGHT) {
      Counter counter = model.counter(queue);
      boolean inOrder = board.isInOrder(queue) && !board.isUpsetByFlat(counter);
      int count = inOrder ? Math.min(age, model.max(queue) - 1) : 0;
      needs.add(new Need(rule, instruction, counter, count, register, queues.cause(queue, slot)));
    }
  }

  private void addForEvents(WaitRule rule, MachineInstruction instruction, long events) {
    long wanted = 0;
    for (long rest = events & queues.events; rest != 0; rest &= rest - 1) {
      wanted |= 1L << model.queue(Event.ALL.get(Long.numberOfTrailingZeros(rest)));
    }
    addForAll(rule, instruction, wanted);
  }

  /** Needs each of these queues to be empty. */
  private void addForAll(WaitRule rule, MachineInstruction instruction, long wanted) {
    for (long rest = wanted; rest != 0; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      boolean isKnown = queues.age(queue, Slot.LATEST) != Queues.NOT_IN_FLIGHT;
      MachineInstruction cause = isKnown ? queues.cause(queue, Slot.LATEST) : null;
      needs.add(new Need(rule, instruction, model.counter(queue), 0, null, cause));
    }
  }
}
