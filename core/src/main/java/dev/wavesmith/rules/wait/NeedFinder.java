package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.symbolic.Counter;
import dev.wavesmith.isa.symbolic.Message;
import dev.wavesmith.machine.Contents;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says what an instruction must wait for, given what is in flight. It changes nothing. */
public final class NeedFinder {
  /** The events that read EXEC after their instruction has issued. */
  private static final int READ_EXEC_LATE =
      Event.EXPORT.bit
          | Event.POSITION_EXPORT.bit
          | Event.PARAMETER_EXPORT.bit
          | Event.GDS_SOURCES.bit;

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
      findInLds(instruction);
      for (int i = 0; i < instruction.operandCount(); i++) {
        Operand operand = instruction.operand(i);
        PhysicalRegister register = touchedRegister(instruction, operand);
        if (register != null) {
          findInRegister(instruction, operand, register, queues.busy());
        }
      }
    }
    return needs;
  }

  /** What a release of LDS needs: that the loads into LDS have arrived. */
  public List<Need> needsOfLdsRelease(MachineInstruction instruction) {
    needs.clear();
    addForSlot(WaitRule.LDS_AFTER_DMA, instruction, model.queue(Event.LOAD), Slot.LDS, null);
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
    for (int rest = queues.busy(); rest != 0; rest &= rest - 1) {
      int queue = Integer.numberOfTrailingZeros(rest);
      if (queues.age(queue, Slot.BLOCKING) != Queues.NOT_IN_FLIGHT) {
        boolean isCaller = queues.cause(queue, Slot.BLOCKING) == null;
        WaitRule rule = isCaller ? WaitRule.CALLEE_ENTRY : WaitRule.GDS_ALONE;
        if (!isCaller || !onlySetsMode(instruction)) {
          addForSlot(rule, instruction, queue, Slot.BLOCKING, null);
        }
      }
    }
  }

  /** Whether it can stand before a function's first wait, since it touches no data. */
  private static boolean onlySetsMode(MachineInstruction instruction) {
    return instruction.is(Op.S_NOP)
        || instruction.is(Op.S_SETPRIO)
        || instruction.opcode().operation().equals("S_SETREG_IMM32_B32");
  }

  private void findAtReturn(MachineInstruction instruction) {
    Wait results = model.waitForResults();
    for (int rest = queues.busy(); rest != 0; rest &= rest - 1) {
      int queue = Integer.numberOfTrailingZeros(rest);
      Counter counter = model.counter(queue);
      if (results.has(counter) && (queues.events & model.events(queue)) != Event.INVALIDATE.bit) {
        int unit = queues.youngest(queue, 0, PhysicalRegister.UNITS);
        if (unit == Queues.NOT_IN_FLIGHT) {
          addForAll(WaitRule.RETURN_WHILE_BUSY, instruction, 1 << queue);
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
    int scalarQueues = board.busy(Counter.SCALAR.on(target));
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
    if (board.has(Event.GDS) && MemoryAccess.isAlwaysGds(instruction)) {
      int queue = model.queue(Event.GDS);
      int age = queues.age(queue, Slot.GDS);
      if (age != Queues.NOT_IN_FLIGHT) {
        int count = Math.min(age, model.max(queue) - 1);
        MachineInstruction cause = queues.cause(queue, Slot.GDS);
        needs.add(new Need(WaitRule.GDS_ALONE, instruction, Counter.DS, count, null, cause));
      }
    }
    switch (instruction.opcode().id()) {
      case Op.BUFFER_WBINVL1,
          Op.BUFFER_WBINVL1_SC,
          Op.BUFFER_WBINVL1_VOL,
          Op.BUFFER_GL0_INV,
          Op.BUFFER_GL1_INV ->
          addForEvents(WaitRule.INVALIDATE_DURING_LOAD, instruction, Event.LOAD.bit);
      case Op.S_SENDMSG, Op.S_SENDMSGHALT -> {
        if (target.has(Feature.GEOMETRY_MESSAGES)
            && Message.id(target).get(instruction.operand(0).immediate()) == Message.GS_DONE) {
          addForEvents(WaitRule.GEOMETRY_DONE, instruction, Event.LOAD.bit);
        }
      }
      case Op.S_CBRANCH_VCCZ, Op.S_CBRANCH_VCCNZ -> {
        if (target.has(Feature.SCALAR_LOAD_VCCZ_BUG) && branchesOnVccz(instruction)) {
          addForEvents(WaitRule.VCCZ_DURING_SCALAR_LOAD, instruction, Event.SCALAR.bit);
        }
      }
      case Op.S_BARRIER,
          Op.S_BARRIER_SIGNAL_IMM,
          Op.S_BARRIER_SIGNAL_M0,
          Op.S_BARRIER_SIGNAL_ISFIRST_IMM,
          Op.S_BARRIER_SIGNAL_ISFIRST_M0 ->
          findAtBarrier(instruction);
      default -> {}
    }
  }

  private void findAtBarrier(MachineInstruction instruction) {
    if (target.has(Feature.AUTO_WAITCNT_BEFORE_BARRIER)) {
      return;
    }
    // Compiled code has a fence for this, where it needs one.
    for (int rest = model.isExact ? queues.busy() : 0; rest != 0; rest &= rest - 1) {
      int queue = Integer.numberOfTrailingZeros(rest);
      addForSlot(WaitRule.LDS_WRITE_AT_BARRIER, instruction, queue, Slot.LDS, null);
    }
    if (instruction.is(Op.S_BARRIER) && !target.has(Feature.BACK_OFF_BARRIER)) {
      int busy = queues.busy() & ~model.queues(Counter.TRANSLATION);
      addForAll(WaitRule.BUSY_AT_BARRIER, instruction, busy);
    }
  }

  private void findInLds(MachineInstruction instruction) {
    int queue = model.queue(Event.LOAD);
    if (queues.age(queue, Slot.LDS) == Queues.NOT_IN_FLIGHT
        || MemoryAccess.writesLdsByDma(instruction)) {
      return;
    }
    if (model.isExact
        && instruction.memoryOperands().isEmpty()
        && instruction.has(Trait.DS)
        && MemoryAccess.mayLoadOrStore(instruction)) {
      addForSlot(WaitRule.LDS_AFTER_DMA, instruction, queue, Slot.LDS, null);
    }
    for (MemoryOperand access : instruction.memoryOperands()) {
      if (!MemoryAccess.mayBeLds(access)) {
        continue;
      }
      if (access.base().value() == null
          || access.annotations().isSameAs(MemoryOperand.Annotations.NONE)) {
        addForSlot(WaitRule.LDS_AFTER_DMA, instruction, queue, Slot.LDS, null);
        continue;
      }
      addForSlot(WaitRule.LDS_AFTER_DMA, instruction, queue, Slot.SCOPED_LDS, null);
      if (model.curesMissed) {
        addForSlot(WaitRule.LDS_AFTER_UNSCOPED_DMA, instruction, queue, Slot.UNSCOPED_LDS, null);
      }
    }
  }

  private void findInRegister(
      MachineInstruction instruction, Operand operand, PhysicalRegister register, int candidates) {
    int first = model.firstUnit(register);
    int end = model.endUnit(register);
    for (int rest = candidates; rest != 0; rest &= rest - 1) {
      int queue = Integer.numberOfTrailingZeros(rest);
      int unit = queues.youngest(queue, first, end);
      if (unit != Queues.NOT_IN_FLIGHT && !(model.isExact && register.isConstant())) {
        WaitRule rule = conflict(instruction, operand, register, queue, unit);
        if (rule != null) {
          addForSlot(rule, instruction, queue, unit, register);
        }
      }
    }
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
      boolean hasRead = model.isExact && board.hasFinished(cause, queues.age(queue, unit));
      return writes && !hasRead ? WaitRule.OVERWRITE_SOURCE : null;
    } else if (counter == Counter.EXPORT && !cause.has(Trait.LDSDIR)) {
      if (writes) {
        return WaitRule.OVERWRITE_SOURCE;
      }
      return board.has(Event.PARAMETER_LOAD) ? WaitRule.READ_BESIDE_PARAMETER_LOAD : null;
    } else if (counter == Counter.VALU_RESULT && instruction.has(Trait.VALU)) {
      return null;
    } else if (isGuessedLds(counter, cause)) {
      return WaitRule.FLAT_MAY_BE_LDS;
    }
    // A load of half a register names the other half as a source, and merges on arrival.
    boolean merges =
        operand.tied() != null && !instruction.has(Trait.STORE) && !instruction.has(Trait.VALU);
    if (!writes && !merges) {
      return WaitRule.READ_IN_FLIGHT;
    }
    int returnPaths = model.returnPaths(instruction);
    if (writes && counter == Counter.LOAD && board.staysBehind(returnPaths, register)) {
      return null;
    } else if (returnsInOrder(instruction, cause, queue)) {
      return WaitRule.OVERWRITE_IN_ORDER;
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
    int shared = model.eventsOf(later) & model.eventsOf(earlier) & model.events(queue);
    if (shared == 0 || !model.keepOrder(shared)) {
      return false;
    }
    int returnPaths = model.returnPaths(later);
    // A flat load keeps its place among those of LDS only if its address is there.
    if (model.counter(queue) == Counter.DS && later.has(Trait.FLAT) != earlier.has(Trait.FLAT)) {
      return false;
    }
    return !MemoryAccess.isVectorMemory(later)
        || (target.has(Feature.VMEM_WRITE_VGPR_IN_ORDER)
            && Integer.bitCount(returnPaths | model.returnPaths(earlier)) <= 1);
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
      boolean inOrder = board.isInOrder(queue) && !isUpsetByFlat(counter);
      int count = inOrder ? Math.min(age, model.max(queue) - 1) : 0;
      needs.add(new Need(rule, instruction, counter, count, register, queues.cause(queue, slot)));
    }
  }

  private boolean isUpsetByFlat(Counter counter) {
    return (counter == Counter.LOAD || counter == Counter.DS)
        && model.flatFinishesEarly()
        && (queues.age(model.queue(Event.LOAD), Slot.FLAT) != Queues.NOT_IN_FLIGHT
            || queues.age(model.queue(Event.LDS), Slot.FLAT) != Queues.NOT_IN_FLIGHT);
  }

  private void addForEvents(WaitRule rule, MachineInstruction instruction, int events) {
    int wanted = 0;
    for (int rest = events & queues.events; rest != 0; rest &= rest - 1) {
      wanted |= 1 << model.queue(Event.ALL.get(Integer.numberOfTrailingZeros(rest)));
    }
    addForAll(rule, instruction, wanted);
  }

  /** Needs each of these queues to be empty. */
  private void addForAll(WaitRule rule, MachineInstruction instruction, int wanted) {
    for (int rest = wanted; rest != 0; rest &= rest - 1) {
      int queue = Integer.numberOfTrailingZeros(rest);
      boolean isKnown = queues.age(queue, Slot.LATEST) != Queues.NOT_IN_FLIGHT;
      MachineInstruction cause = isKnown ? queues.cause(queue, Slot.LATEST) : null;
      needs.add(new Need(rule, instruction, model.counter(queue), 0, null, cause));
    }
  }
}
