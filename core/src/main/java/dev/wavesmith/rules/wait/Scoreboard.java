package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Jumps;
import dev.wavesmith.rules.MemoryAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is in flight at one point of a function. It follows the instructions and the waits. */
public final class Scoreboard {
  /** The counters of accesses that read their sources after they have issued. */
  private static final List<Counter> ACCESSES =
      List.of(Counter.LOAD, Counter.STORE, Counter.SAMPLE, Counter.BVH, Counter.DS);

  final WaitModel model;
  final Queues queues;
  final ReturnPaths returnPaths;
  final LdsOrder lds;
  final SkippedValus skippedValus;

  /** The compiler's view does not count these, so at any time one may be in flight. */
  private final boolean hasAsyncAccesses;

  Scoreboard(WaitModel model) {
    this.model = model;
    hasAsyncAccesses = model.function.contents().mayHave(Trait.ASYNC_CNT);
    queues = new Queues(Slot.count(model.isExpertMode() || hasAsyncAccesses));
    returnPaths = new ReturnPaths(model, queues);
    lds = new LdsOrder(model, queues);
    skippedValus = new SkippedValus(model, queues);
  }

  /** The most operations that the counter may be counting. */
  public int outstanding(Counter counter) {
    int sum = 0;
    for (long rest = busy(counter); rest != 0; rest &= rest - 1) {
      sum += queues.depth(Long.numberOfTrailingZeros(rest));
    }
    return sum;
  }

  /** Whether all that the counter is counting finishes in order. */
  public boolean isInOrder(Counter counter) {
    long busy = busy(counter);
    return busy == 0 || (Long.bitCount(busy) == 1 && isInOrder(Long.numberOfTrailingZeros(busy)));
  }

  /** Whether the counter is counting an operation that holds a register unit. */
  public boolean holds(Counter counter, int unit) {
    for (long rest = busy(counter); rest != 0; rest &= rest - 1) {
      if (queues.age(Long.numberOfTrailingZeros(rest), unit) != Queues.NOT_IN_FLIGHT) {
        return true;
      }
    }
    return false;
  }

  public boolean hasScalarAccess() {
    return has(Event.SCALAR);
  }

  public boolean hasScratchStore() {
    return has(Event.SCRATCH_STORE);
  }

  /** Whether an access that holds a source in a queue may be unfinished, and so yet to read it. */
  boolean mayStillRead(int sources, PhysicalRegister register) {
    for (int k = 0; k < register.dwords(); k++) {
      if (holder(sources, register, k) != null && hasUnfinishedReader(register.index() + k)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a prefetch holds a source in a queue. No other counter shows its end. */
  boolean prefetchHolds(int sources, PhysicalRegister register) {
    for (int k = 0; k < register.dwords(); k++) {
      MachineInstruction access = holder(sources, register, k);
      if (access != null && MemoryAccess.isVectorPrefetch(access)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable MachineInstruction holder(int queue, PhysicalRegister register, int dword) {
    int low = (register.firstUnit() & ~1) + 2 * dword;
    int unit = queues.youngest(queue, low, low + 2);
    return unit == Queues.NOT_IN_FLIGHT ? null : queues.cause(queue, unit);
  }

  private boolean hasUnfinishedReader(int vgpr) {
    for (long rest = queues.busy(); rest != 0; rest &= rest - 1) {
      if (queues.isInFlight(Long.numberOfTrailingZeros(rest), Slot.accessSource(vgpr))) {
        return true;
      }
    }
    return false;
  }

  boolean has(Event event) {
    return (queues.events & event.bit) != 0;
  }

  long busy(Counter counter) {
    return queues.busy() & model.queues(counter);
  }

  boolean isInOrder(int queue) {
    return model.keepOrder(queues.events & model.events(queue));
  }

  /** Removes from {@code wait} what is met already, or is implied by {@code along}. */
  public void dropNeedless(Wait wait, Wait along) {
    int translations = along.get(Counter.TRANSLATION);
    if ((along.get(Counter.SCALAR) == 0 && has(Event.SCALAR_TRANSLATION))
        || (along.has(Counter.LOAD)
            && loadsImplyTranslations()
            && translations >= along.get(Counter.LOAD))) {
      wait.remove(Counter.TRANSLATION);
    }
    if (wait.has(Counter.MEMORY_SOURCE) && impliesSourcesRead(along)) {
      wait.remove(Counter.MEMORY_SOURCE);
    }
    for (int i = 0; i < Counter.ALL.size() && !wait.isEmpty(); i++) {
      Counter counter = Counter.ALL.get(i);
      if (wait.has(counter) && wait.get(counter) >= outstanding(counter)) {
        wait.remove(counter);
      }
    }
  }

  /**
   * An access that has finished has read its sources. That says nothing about the accesses on other
   * counters, which LLVM 22 overlooks.
   */
  private boolean impliesSourcesRead(Wait wait) {
    long accesses = 0;
    for (Counter counter : ACCESSES) {
      accesses |= busy(counter);
    }
    for (Counter counter : ACCESSES) {
      int count = wait.get(counter);
      boolean coversAll =
          !hasAsyncAccesses && accesses == busy(counter) && (count == 0 || isInOrder(counter));
      if (count <= wait.get(Counter.MEMORY_SOURCE) && (coversAll || !model.curesMissed)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a flat access is in flight that may leave this counter before earlier accesses do. */
  boolean isUpsetByFlat(Counter counter) {
    return (counter == Counter.LOAD || counter == Counter.DS)
        && model.flatFinishesEarly()
        && (has(counter == Counter.LOAD ? Event.FLAT_MEMORY : Event.FLAT_LDS)
            || queues.isInFlight(model.queue(Event.LOAD), Slot.FLAT)
            || queues.isInFlight(model.queue(Event.LDS), Slot.FLAT));
  }

  /** Whether the hardware meets a need by itself, as it does for some outside expert mode. */
  boolean isMetByHardware(Need need) {
    boolean isExpertsJob =
        need.counter() == Counter.VALU_RESULT || need.counter() == Counter.MEMORY_SOURCE;
    return need.isAutomatic() || (isExpertsJob && !queues.mayBeExpertMode);
  }

  private boolean loadsImplyTranslations() {
    return has(Event.VECTOR_TRANSLATION) && busy(Counter.STORE) == 0;
  }

  public void await(Wait wait) {
    for (int i = 0; i < Counter.ALL.size() && !wait.isEmpty(); i++) {
      await(Counter.ALL.get(i), wait.get(Counter.ALL.get(i)));
    }
  }

  /** Goes past a wait until the counter is at most {@code count}. */
  public void await(Counter counter, int count) {
    // The compiler's view has flat accesses in the same queue as others, so no count tells which
    // have left. LLVM 22 knows that when it writes a wait, and forgets it when it reads one.
    if (count != 0 && !model.isExact && model.curesMissed && isUpsetByFlat(counter)) {
      return;
    }
    boolean tookEffect = false;
    for (long rest = model.queues(counter); rest != 0 && count != Wait.NONE; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      if (count < queues.issued(queue) && (count == 0 || isInOrder(queue))) {
        retire(queue, count);
        tookEffect = true;
      }
    }
    if (tookEffect && counter == Counter.SCALAR && count == 0 && has(Event.SCALAR_TRANSLATION)) {
      finishTranslations(Event.SCALAR_TRANSLATION, 0);
    } else if (tookEffect && counter == Counter.LOAD && loadsImplyTranslations()) {
      finishTranslations(Event.VECTOR_TRANSLATION, count);
    }
  }

  private void retire(int queue, int count) {
    queues.retire(queue, count);
    if (count == 0) {
      queues.events &= ~model.events(queue);
    }
  }

  /** Both kinds can seem to be in flight only where paths have joined. */
  private void finishTranslations(Event kind, int count) {
    if (!has(Event.SCALAR_TRANSLATION) || !has(Event.VECTOR_TRANSLATION)) {
      await(Counter.TRANSLATION, count);
    } else if (count == 0) {
      queues.events &= ~kind.bit;
    }
  }

  /** Starts the function, with what its caller may have left in flight. */
  void enterFunction() {
    lds.enterFunction();
    if (model.function.info().entryFunction) {
      return;
    }
    crossCall();
    // The compiler starts each such function with a wait, whatever may be in flight.
    if (model.isExact) {
      blockOnCaller();
    }
  }

  /** Starts a function that is called, or continues after a call: stores may be in flight. */
  private void crossCall() {
    if (model.target.has(Feature.VSCNT)) {
      int queue = model.queue(Event.STORE);
      queues.issue(queue, model.max(queue));
      queues.events |= model.events(queue);
    }
  }

  /** Makes whatever comes next wait for the operations that a caller may have left in flight. */
  private void blockOnCaller() {
    Wait wait = model.waitOnEntry();
    for (Counter counter : Counter.ALL) {
      if (wait.has(counter)) {
        int queue = Long.numberOfTrailingZeros(model.queues(counter));
        queues.issue(queue, 1);
        queues.events |= Event.ALL.get(queue).bit;
        queues.hold(queue, Slot.BLOCKING, null);
      }
    }
  }

  /** Goes past an instruction that is not a wait, once its needs are met. */
  public void execute(MachineInstruction instruction) {
    if (model.isExact) {
      passModeAndDrains(instruction);
    }
    if (instruction.has(Trait.CALL)) {
      lds.passCall();
      await(model.waitForResults());
      crossCall();
      return;
    }
    returnPaths.pass(instruction);
    long events = model.eventsOf(instruction);
    if (model.isExact && model.isExpertMode() && model.runsOnValu(instruction)) {
      long pipes = busy(Counter.VALU_RESULT) & ~Event.BEFORE_EXEC_WRITE.bit;
      awaitOtherPipes(instruction, pipes & ~events);
    }
    if (model.isExact && model.isExpertMode() && !model.runsOnValu(instruction)) {
      forgetFinishedReaders(instruction);
    }
    for (long rest = events; rest != 0; rest &= rest - 1) {
      start(Event.ALL.get(Long.numberOfTrailingZeros(rest)), instruction);
    }
    lds.forgetAddresses(instruction);
    skippedValus.pass(instruction);
    if (events != 0 && model.isTakenForMemory(instruction)) {
      queues.hold(model.queue(Event.LOAD), Slot.FLAT, instruction);
      if (instruction.defCount() > 0) {
        queues.hold(model.queue(Event.LOAD), Slot.FLAT_RESULT, instruction);
      }
    } else if ((events & Event.LDS.bit) != 0
        && MemoryAccess.reachesMemory(instruction)
        && !MemoryAccess.isLdsDma(instruction)) {
      holdIfBusy(model.queue(Event.LOAD), Slot.FLAT, instruction);
      holdIfBusy(model.queue(Event.LDS), Slot.FLAT, instruction);
    } else if (instruction.has(Trait.VINTERP)) {
      await(Counter.EXPORT, WaitForm.builtInExportWait(instruction));
    }
  }

  /** An access that has read a VGPR stays done with it when the next one takes hold of it. */
  private void forgetFinishedReaders(MachineInstruction access) {
    for (int i = 0; i < access.operandCount(); i++) {
      PhysicalRegister register = access.operand(i).physical();
      if (register == null || register.file() != RegisterFile.VGPR) {
        continue;
      }
      for (int k = 0; k < register.dwords(); k++) {
        boolean isHeld = false;
        for (long rest = busy(Counter.MEMORY_SOURCE); rest != 0; rest &= rest - 1) {
          isHeld |= holder(Long.numberOfTrailingZeros(rest), register, k) != null;
        }
        for (long rest = isHeld ? 0 : queues.busy(); rest != 0; rest &= rest - 1) {
          queues.release(Long.numberOfTrailingZeros(rest), Slot.accessSource(register.index() + k));
        }
      }
    }
  }

  private void passModeAndDrains(MachineInstruction instruction) {
    if (model.isExpertMode()) {
      queues.mayBeExpertMode = SchedulingMode.mayBeExpertAfter(instruction, queues.mayBeExpertMode);
    }
    if (busy(Counter.TRANSLATION) != 0 && awaitsTranslations(instruction)) {
      await(Counter.TRANSLATION, 0);
    }
  }

  /**
   * Whether the hardware lets no address stay untranslated across it. The compiler's view does not
   * rely on that, since a later pass may remove a branch.
   */
  private static boolean awaitsTranslations(MachineInstruction instruction) {
    return instruction.has(Trait.BRANCH)
        || instruction.has(Trait.CALL)
        || Jumps.isFollowed(instruction)
        || instruction.is(Op.S_SENDMSG)
        || instruction.is(Op.S_BARRIER_WAIT)
        || Barriers.signals(instruction);
  }

  /** Goes past the waiting that an instruction does before it starts, without being asked. */
  public void prepare(MachineInstruction instruction) {
    if (model.isExact && instruction.is(Op.S_ALLOC_VGPR)) {
      await(model.waitForResults());
    } else if (instruction.is(Op.S_BARRIER_WAIT)
        && has(Event.BARRIER_ANSWER)
        && !queues.sccIsAmbiguous) {
      receiveBarrierAnswer(instruction);
    }
  }

  private void receiveBarrierAnswer(MachineInstruction instruction) {
    int queue = model.queue(Event.BARRIER_ANSWER);
    MachineInstruction signal = queues.cause(queue, PhysicalRegister.SCC.firstUnit());
    if (signal != null
        && signal.is(Op.S_BARRIER_SIGNAL_ISFIRST_IMM)
        && signal.operand(0).immediate() == instruction.operand(0).immediate()) {
      // The barrier has answered the signal before it lets the wave pass.
      queues.events &= ~Event.BARRIER_ANSWER.bit;
      if ((queues.events & model.events(queue)) == 0) {
        queues.retire(queue, 0);
      }
    }
  }

  /** Even in expert mode, a VALU waits by itself for the results of other pipes that it touches. */
  private void awaitOtherPipes(MachineInstruction instruction, long pipes) {
    for (long rest = pipes; rest != 0; rest &= rest - 1) {
      int queue = Long.numberOfTrailingZeros(rest);
      for (int i = 0; i < instruction.operandCount(); i++) {
        PhysicalRegister register = instruction.operand(i).physical();
        int unit =
            register == null
                ? Queues.NOT_IN_FLIGHT
                : queues.youngest(queue, model.firstUnit(register), model.endUnit(register));
        if (register == null || unit == Queues.NOT_IN_FLIGHT) {
          continue;
        }
        if (queues.isFromThisBlock(queue, unit)) {
          retire(queue, queues.age(queue, unit));
        }
        // An older result may be in flight on one path only, so its end tells nothing about others.
        for (unit = model.firstUnit(register); unit < model.endUnit(register); unit++) {
          queues.release(queue, unit);
        }
      }
    }
  }

  private void holdIfBusy(int queue, int slot, MachineInstruction cause) {
    if (queues.depth(queue) > 0) {
      queues.hold(queue, slot, cause);
    }
  }

  private void start(Event event, MachineInstruction instruction) {
    int queue = model.queue(event);
    if (event.counter == Counter.TRANSLATION
        && (queues.events & model.events(queue) & ~event.bit) != 0) {
      retire(queue, 0);
    }
    queues.issue(queue, model.weight(event, instruction));
    queues.events |= event.bit;
    // An instruction does not issue while its counter is full. The compiler relies on that for
    // expcnt alone, where LLVM 22 takes the oldest to have left even if kinds are mixed.
    if ((model.isExact || event.counter == Counter.EXPORT)
        && (isInOrder(queue) || !model.curesMissed)) {
      queues.retire(queue, model.max(queue));
    }
    queues.hold(queue, Slot.LATEST, instruction);
    for (int i = 0; i < instruction.operandCount(); i++) {
      PhysicalRegister register = instruction.operand(i).physical();
      if (register != null && holds(event, instruction, i, register)) {
        int end = model.endUnit(register) - unitsNotReturned(event, instruction, register);
        int half = model.halfUsed(instruction, instruction.operand(i), register);
        for (int unit = model.firstUnit(register); unit < end; unit++) {
          if (half == WaitModel.WHOLE || half == unit || event.holds != Event.Holds.RESULTS) {
            queues.hold(queue, unit, instruction);
          }
        }
      }
    }
    if (model.isExpertMode() && model.curesMissed) {
      holdExpertSources(event, queue, instruction);
    }
    holdMemory(event, queue, instruction);
  }

  private int unitsNotReturned(Event event, MachineInstruction access, PhysicalRegister data) {
    boolean isHalf =
        model.isExact
            && event.holds == Event.Holds.RESULTS
            && MemoryAccess.returnsHalfOfItsData(access)
            && data.dwords() % 2 == 0;
    return isHalf ? data.unitCount() / 2 : 0;
  }

  /** Notes the VGPRs that a VALU reads, and those that an access has read when this event ends. */
  private void holdExpertSources(Event event, int queue, MachineInstruction instruction) {
    boolean isValu = event.counter == Counter.VALU_RESULT;
    boolean endsAccess =
        event.counter == Counter.DS
            ? !MemoryAccess.reachesMemory(instruction)
            : event.counter == Counter.ASYNC || ACCESSES.contains(event.counter);
    for (int i = 0;
        (isValu || (endsAccess && model.isExact)) && i < instruction.operandCount();
        i++) {
      PhysicalRegister register = instruction.operand(i).physical();
      if (register != null
          && register.file() == RegisterFile.VGPR
          && instruction.operand(i).isUse()) {
        for (int vgpr = register.index(); vgpr < register.index() + register.dwords(); vgpr++) {
          queues.hold(queue, isValu ? Slot.source(vgpr) : Slot.accessSource(vgpr), instruction);
        }
      }
    }
  }

  private boolean holds(
      Event event, MachineInstruction instruction, int index, PhysicalRegister register) {
    Operand operand = instruction.operand(index);
    return switch (event.holds) {
      case NOTHING -> false;
      case RESULTS -> operand.isDef() && !operand.isImplicit();
      case VECTOR_RESULTS -> operand.isDef() && register.isVector();
      case SCC -> register == PhysicalRegister.SCC;
      case SOURCES -> operand.isUse();
      case VECTOR_SOURCES ->
          operand.isUse() && register.isVector() && !isEntryPrefetch(instruction);
      case ADDRESS_AND_DATA ->
          MemoryAccess.mayLoadOrStore(instruction)
              && (operand == instruction.operand(OperandName.ADDR)
                  || (instruction.has(Trait.STORE)
                      && (operand == instruction.operand(OperandName.DATA0)
                          || operand == instruction.operand(OperandName.DATA1))));
      case STORED_DATA -> index == 0 && register.isVector();
    };
  }

  /** The prefetch of an {@link EntrySequence} comes before expert mode, and any offset will do. */
  private boolean isEntryPrefetch(MachineInstruction instruction) {
    return model.isExact && !queues.mayBeExpertMode && MemoryAccess.isVectorPrefetch(instruction);
  }

  private void holdMemory(Event event, int queue, MachineInstruction instruction) {
    if (event == Event.BARRIER_ANSWER) {
      queues.sccIsAmbiguous = false;
    } else if (event == Event.GDS) {
      queues.hold(queue, Slot.GDS, instruction);
      if (model.isExact && MemoryAccess.isAlwaysGds(instruction)) {
        queues.hold(queue, Slot.BLOCKING, instruction);
      }
    } else if (event == Event.VECTOR_TRANSLATION) {
      if (model.curesMissed && !MemoryAccess.isVectorAtomic(instruction)) {
        queues.hold(queue, Slot.PLAIN_ACCESS, instruction);
      }
    } else if (event == Event.SCALAR && MemoryAccess.invalidatesScalarCache(instruction)) {
      queues.hold(queue, Slot.SCALAR_INVALIDATE, instruction);
    } else if (event == Event.SCALAR && model.curesMissed && instruction.has(Trait.STORE)) {
      queues.hold(queue, Slot.SCALAR_STORE, instruction);
    } else if (event == Event.SCRATCH_STORE && model.curesMissed) {
      // Any flat or buffer store may go there too, but only its author knows.
      if (instruction.has(Trait.SCRATCH) || MemoryAccess.namesScratch(instruction)) {
        queues.hold(queue, Slot.SCRATCH_STORE, instruction);
      }
    } else {
      lds.hold(event, queue, instruction);
    }
  }
}
