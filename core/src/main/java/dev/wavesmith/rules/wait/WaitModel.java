package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.ExportTarget;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.source.Dialect;
import java.util.Objects;
import java.util.Set;

/**
 * How the counters of one function behave: which events each instruction starts, and in which queue
 * they wait. A queue is named by the index of its first event.
 *
 * <p>There are two views. The compiler's has one queue for each counter and trusts no order once
 * kinds are mixed, which gives llc's waits. The hardware's has one for each kind of event, and so
 * accepts every wait that is strong enough.
 */
public final class WaitModel {
  /** The value of the scheduling mode that leaves dependences to the program. */
  public static final int EXPERT_MODE = 2;

  static final int WHOLE = -1;

  /** The samples that the hardware may turn into plain loads. */
  private static final Set<String> ACCELERATED_SAMPLES =
      Set.of("IMAGE_SAMPLE", "IMAGE_SAMPLE_D", "IMAGE_SAMPLE_L", "IMAGE_SAMPLE_LZ");

  final MachineFunction function;
  final Target target;
  final boolean isExact;
  final boolean curesMissed;
  private final boolean isExpertMode;

  private final int[] queueOfEvent = new int[Event.ALL.size()];
  private final long[] eventsOfQueue = new long[Event.ALL.size()];
  private final Counter[] counterOfQueue = new Counter[Event.ALL.size()];
  private final int[] maxOfQueue = new int[Event.ALL.size()];
  private final long[] queuesOfCounter = new long[Counter.ALL.size()];
  private long unorderedEvents;

  private WaitModel(
      MachineFunction function, boolean isExact, boolean isExpertMode, boolean curesMissed) {
    this.function = function;
    this.isExact = isExact;
    this.curesMissed = curesMissed;
    target = function.target();
    this.isExpertMode = isExpertMode && Counter.areSplit(target);
    for (Event event : Event.ALL) {
      Counter counter = event.counter.on(target);
      long known = queuesOfCounter[counter.index];
      int queue = isExact ? event.orderedWith().index : event.index;
      if (!isExact && known != 0) {
        queue = Long.numberOfTrailingZeros(known);
      }
      queueOfEvent[event.index] = queue;
      eventsOfQueue[queue] |= event.bit;
      counterOfQueue[event.index] = counter;
      maxOfQueue[queue] = counter.max(target);
      queuesOfCounter[counter.index] |= 1L << queue;
      unorderedEvents |= event.order == Event.Order.ANY ? event.bit : 0;
    }
  }

  /** The view that gives llc's waits, and in most dialects also those that llc misses. */
  public static WaitModel ofCompiler(
      MachineFunction function, Dialect dialect, boolean expertMode) {
    return new WaitModel(
        function, false, expertMode, dialect.has(Dialect.Switch.CURE_MISSED_HAZARDS));
  }

  /** The view that judges code which anyone wrote. It needs no memory operands. */
  public static WaitModel ofHardware(MachineFunction function, boolean expertMode) {
    return new WaitModel(function, true, expertMode, true);
  }

  /** Whether finished code may turn expert scheduling on. */
  public static boolean asksForExpertMode(MachineFunction function) {
    return SchedulingMode.mayBecomeExpert(function);
  }

  /** Whether the program, and not the hardware, keeps ALU and memory instructions apart. */
  public boolean isExpertMode() {
    return isExpertMode;
  }

  /** Whether the model has the rules and the repairs that LLVM 22 lacks. */
  public boolean curesMissed() {
    return curesMissed;
  }

  /** Whether a VALU runs it. LLVM 22 also takes a transfer between memory and LDS for one. */
  public boolean runsOnValu(MachineInstruction instruction) {
    return instruction.has(Trait.VALU) && !(curesMissed && MemoryAccess.isLdsDma(instruction));
  }

  /** A wait for everything but stores and translations, as a call or a return needs. */
  public Wait waitForResults() {
    Wait wait = new Wait().add(Counter.LOAD, 0).add(Counter.DS, 0).add(Counter.EXPORT, 0);
    wait.add(Counter.SAMPLE.on(target), 0).add(Counter.BVH.on(target), 0);
    wait.add(Counter.SCALAR.on(target), 0);
    return isExpertMode ? wait.add(Counter.VALU_RESULT, 0).add(Counter.MEMORY_SOURCE, 0) : wait;
  }

  /** The wait with which a function that is called must start. */
  public Wait waitOnEntry() {
    Wait wait = waitForResults();
    if (Counter.areSplit(target) && !target.has(Feature.IMAGE_INSTS)) {
      wait.remove(Counter.EXPORT);
      wait.remove(Counter.SAMPLE);
      wait.remove(Counter.BVH);
    }
    return wait;
  }

  int queue(Event event) {
    return queueOfEvent[event.index];
  }

  /** The queues that a counter counts, one bit for each. */
  long queues(Counter counter) {
    return queuesOfCounter[counter.index];
  }

  long events(int queue) {
    return eventsOfQueue[queue];
  }

  Counter counter(int queue) {
    return counterOfQueue[queue];
  }

  int max(int queue) {
    return maxOfQueue[queue];
  }

  /** Whether these events of one queue finish in the order in which they started. */
  boolean keepOrder(long events) {
    return (events & unorderedEvents) == 0
        && (isExact || Long.bitCount(events & ~Event.INVALIDATE.bit) <= 1);
  }

  /** Whether a flat access may leave the counter of the side that it does not use at any time. */
  boolean flatFinishesEarly() {
    return target.has(Feature.EARLY_FLAT_COUNTS);
  }

  /** How much an event adds to its counter. A scaled WMMA issues as two instructions. */
  int weight(Event event, MachineInstruction instruction) {
    boolean isPair =
        curesMissed
            && event.counter == Counter.VALU_RESULT
            && instruction.has(Trait.WMMA)
            && instruction.opcode().operation().startsWith("V_WMMA_SCALE");
    return isPair ? 2 : 1;
  }

  /** The first unit of a register, where a half may stand for the whole. */
  int firstUnit(PhysicalRegister register) {
    return isWidened(register) ? register.firstUnit() & ~1 : register.firstUnit();
  }

  int endUnit(PhysicalRegister register) {
    return firstUnit(register) + (isWidened(register) ? 2 : register.unitCount());
  }

  private boolean isWidened(PhysicalRegister register) {
    return register.unitCount() == 1 && target.has(Feature.D16_WRITE_VGPR32);
  }

  /**
   * The unit of an operand of which an access uses only one half, or {@link #WHOLE}. Two accesses
   * that keep their order may use the halves at the same time (LLVM pull request 194477), although
   * a load of one half disturbs the other for everyone else.
   */
  int halfUsed(MachineInstruction access, Operand operand, PhysicalRegister register) {
    if (!isExact
        || register.unitCount() != 2
        || !MemoryAccess.mayLoadOrStore(access)
        || !target.has(Feature.D16_WRITE_VGPR32)
        || MemoryAccess.isGenericFlat(access)) {
      return WHOLE;
    }
    String name = access.opcode().operation();
    boolean isHalf =
        access.has(Trait.STORE)
            ? operand == access.operand(OperandName.DATA0)
                && (name.startsWith("DS_WRITE_B8") || name.startsWith("DS_WRITE_B16"))
            : (operand.isDef() || operand.tied() != null)
                && (name.endsWith("_D16") || name.endsWith("_D16_HI"));
    return isHalf ? register.firstUnit() + (name.endsWith("_HI") ? 1 : 0) : WHOLE;
  }

  /** The paths by which a result may come back, one bit for each; none if LDS may answer. */
  @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
  int returnPaths(MachineInstruction instruction) {
    if (!MemoryAccess.isVectorMemory(instruction) || MemoryAccess.isGenericFlat(instruction)) {
      return 0;
    }
    boolean mayBePlain =
        target.has(Feature.POINT_SAMPLE_ACCEL)
            && ACCELERATED_SAMPLES.contains(instruction.opcode().operation());
    return 1 << MemoryAccess.path(instruction).ordinal()
        | (mayBePlain ? 1 << MemoryAccess.Path.PLAIN.ordinal() : 0);
  }

  /**
   * The paths by which memory may answer an instruction that is in flight. LLVM 22 notes none for a
   * flat load, and so lets a sample overtake it.
   */
  @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
  int pathsInFlight(MachineInstruction instruction) {
    return curesMissed && MemoryAccess.isGenericFlat(instruction)
        ? 1 << MemoryAccess.Path.PLAIN.ordinal()
        : returnPaths(instruction);
  }

  /** The events that an instruction starts, one bit for each. */
  long eventsOf(MachineInstruction instruction) {
    long events = isExpertMode ? expertEvent(instruction) : 0;
    if (MemoryAccess.isVectorMemory(instruction)) {
      events |= vectorMemoryEvents(instruction);
    } else if (instruction.has(Trait.DS) && instruction.has(Trait.LGKM_CNT)) {
      events |=
          MemoryAccess.isGds(instruction) ? Event.GDS.bit | Event.GDS_SOURCES.bit : Event.LDS.bit;
    } else if (instruction.has(Trait.SMEM)) {
      boolean isReplayed = !curesMissed || !MemoryAccess.isScalarPrefetch(instruction);
      events |= Event.SCALAR.bit | (isReplayed ? translation(Event.SCALAR_TRANSLATION) : 0);
    } else if (instruction.has(Trait.LDSDIR)) {
      events |= Event.PARAMETER_LOAD.bit;
    } else if (instruction.has(Trait.EXPORT)) {
      events |= exportEvent(instruction).bit;
    } else if (instruction.has(Trait.SALU)) {
      events |= scalarEvent(instruction);
    }
    if (isExact && instruction.has(Trait.ASYNC_CNT)) {
      events |=
          (MemoryAccess.readsLdsByDma(instruction) ? Event.ASYNC_STORE : Event.ASYNC_LOAD).bit;
    } else if (isExact && instruction.has(Trait.TENSOR_CNT)) {
      events |= Event.TENSOR.bit;
    }
    return events;
  }

  private long vectorMemoryEvents(MachineInstruction instruction) {
    if (MemoryAccess.isBufferCacheControl(instruction)) {
      if (!curesMissed || target.has(Feature.VSCNT)) {
        return 0;
      }
      return instruction.is(Op.BUFFER_WBL2) ? Event.LOAD.bit : Event.INVALIDATE.bit;
    } else if (instruction.is(Op.GLOBAL_INV)) {
      return Event.INVALIDATE.bit;
    } else if (instruction.is(Op.GLOBAL_WB) || instruction.is(Op.GLOBAL_WBINV)) {
      return Event.STORE.bit;
    }
    long events = 0;
    boolean reachesLds = reachesLdsByFlat(instruction);
    boolean isUnordered = reachesLds && isExact && flatFinishesEarly();
    if (MemoryAccess.reachesMemory(instruction)) {
      events |= (isUnordered ? Event.FLAT_MEMORY : memoryEvent(instruction)).bit;
      events |= translation(Event.VECTOR_TRANSLATION);
    }
    if (reachesLds) {
      events |= (isUnordered ? Event.FLAT_LDS : Event.LDS).bit;
    }
    if (target.has(Feature.STORE_DATA_COUNTS_AS_EXPORT)
        && !instruction.has(Trait.FLAT)
        && instruction.has(Trait.STORE)
        && !(curesMissed && MemoryAccess.isLdsDma(instruction))) {
      events |= Event.STORE_DATA.bit;
    }
    return events;
  }

  /**
   * Whether a flat instruction counts as an LDS access. LLVM 22 takes a load into LDS for one, and
   * so lets later waits leave too much.
   */
  boolean reachesLdsByFlat(MachineInstruction instruction) {
    return MemoryAccess.reachesLdsByFlat(instruction, target)
        && !(curesMissed && MemoryAccess.isLdsDma(instruction))
        && !isTakenForMemory(instruction);
  }

  /**
   * Whether the waits that are written after a flat access show that it goes to memory. Where there
   * are no global instructions it is the usual way there, and compilers count it as a plain load.
   */
  boolean isTakenForMemory(MachineInstruction instruction) {
    return isExact
        && !target.has(Feature.FLAT_GLOBAL_INSTS)
        && instruction.has(Trait.FLAT)
        && instruction.memoryOperands().isEmpty();
  }

  private Event memoryEvent(MachineInstruction instruction) {
    boolean onlyStores =
        instruction.has(Trait.STORE)
            && (!instruction.has(Trait.LOAD) || instruction.has(Trait.ATOMIC_NO_RETURN));
    if (onlyStores && target.has(Feature.VSCNT)) {
      boolean isScratch =
          MemoryAccess.reachesScratch(instruction)
              || (curesMissed && MemoryAccess.namesScratch(instruction));
      return isScratch ? Event.SCRATCH_STORE : Event.STORE;
    }
    return switch (Counter.areSplit(target)
        ? MemoryAccess.path(instruction)
        : MemoryAccess.Path.PLAIN) {
      case PLAIN -> Event.LOAD;
      case SAMPLER -> Event.SAMPLE;
      case BVH -> Event.BVH;
    };
  }

  private long translation(Event event) {
    return target.has(Feature.WAIT_XCNT) ? event.bit : 0;
  }

  private Event exportEvent(MachineInstruction instruction) {
    long destination = Objects.requireNonNull(instruction.operand(OperandName.TGT)).immediate();
    if (destination >= ExportTarget.PARAM0) {
      return Event.PARAMETER_EXPORT;
    }
    if (ExportTarget.isPosition(destination)) {
      return Event.POSITION_EXPORT;
    }
    if (!curesMissed || destination < ExportTarget.PRIMITIVE) {
      return Event.EXPORT;
    }
    return destination == ExportTarget.PRIMITIVE
        ? Event.PRIMITIVE_EXPORT
        : Event.DUAL_SOURCE_EXPORT;
  }

  private long scalarEvent(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_SENDMSG, Op.S_SENDMSGHALT -> Event.MESSAGE.bit;
      case Op.S_SENDMSG_RTN_B32, Op.S_SENDMSG_RTN_B64 ->
          curesMissed ? Event.MESSAGE_ANSWER.bit : Event.MESSAGE.bit;
      case Op.S_GET_BARRIER_STATE_M0, Op.S_GET_BARRIER_STATE_IMM -> Event.SCALAR.bit;
      case Op.S_BARRIER_LEAVE, Op.S_BARRIER_SIGNAL_ISFIRST_IMM, Op.S_BARRIER_SIGNAL_ISFIRST_M0 ->
          Event.BARRIER_ANSWER.bit;
      default -> 0;
    };
  }

  private long expertEvent(MachineInstruction instruction) {
    if (runsOnValu(instruction)) {
      String work = instruction.opcode().schedulingClass();
      boolean isMatrix = instruction.has(Trait.WMMA) || instruction.has(Trait.SWMMAC);
      if (instruction.has(Trait.DOT) || (isMatrix && !work.equals("wmma-f32"))) {
        return Event.MATRIX_RESULT.bit;
      } else if (instruction.has(Trait.TRANS)) {
        return Event.TRANSCENDENTAL_RESULT.bit;
      }
      boolean compares =
          instruction.has(Trait.VOPC) || instruction.opcode().operation().contains("_CLASS_");
      return work.startsWith("double") && !compares
          ? Event.DOUBLE_RESULT.bit
          : Event.CORE_RESULT.bit;
    } else if (instruction.has(Trait.FLAT)) {
      return Event.FLAT_SOURCES.bit;
    } else if (instruction.has(Trait.DS)) {
      return Event.LDS_SOURCES.bit;
    }
    return MemoryAccess.isVectorMemory(instruction) ? Event.BUFFER_SOURCES.bit : 0;
  }
}
