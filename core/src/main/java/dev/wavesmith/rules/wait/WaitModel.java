package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.symbolic.Counter;
import dev.wavesmith.isa.symbolic.ExportTarget;
import dev.wavesmith.isa.symbolic.HardwareRegister;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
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

  /** The samples that the hardware may turn into plain loads. */
  private static final Set<String> ACCELERATED_SAMPLES =
      Set.of("IMAGE_SAMPLE", "IMAGE_SAMPLE_D", "IMAGE_SAMPLE_L", "IMAGE_SAMPLE_LZ");

  final MachineFunction function;
  final Target target;
  final boolean isExact;
  final boolean curesMissed;
  private final boolean isExpertMode;

  private final int[] queueOfEvent = new int[Event.ALL.size()];
  private final int[] eventsOfQueue = new int[Event.ALL.size()];
  private final Counter[] counterOfQueue = new Counter[Event.ALL.size()];
  private final int[] maxOfQueue = new int[Event.ALL.size()];
  private final int[] queuesOfCounter = new int[Counter.ALL.size()];
  private int unorderedEvents;

  private WaitModel(
      MachineFunction function, boolean isExact, boolean isExpertMode, boolean curesMissed) {
    this.function = function;
    this.isExact = isExact;
    this.curesMissed = curesMissed;
    target = function.target();
    this.isExpertMode = isExpertMode && Counter.areSplit(target);
    for (Event event : Event.ALL) {
      Counter counter = event.counter.on(target);
      int known = queuesOfCounter[counter.index];
      int queue = isExact ? event.orderedWith().index : event.index;
      if (!isExact && known != 0) {
        queue = Integer.numberOfTrailingZeros(known);
      }
      queueOfEvent[event.index] = queue;
      eventsOfQueue[queue] |= event.bit;
      counterOfQueue[event.index] = counter;
      maxOfQueue[queue] = counter.max(target);
      queuesOfCounter[counter.index] |= 1 << queue;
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

  /** Whether finished code turns expert scheduling on, and never off before it ends. */
  public static boolean asksForExpertMode(MachineFunction function) {
    boolean asks = false;
    for (int i = 0; Counter.areSplit(function.target()) && i < function.blocks().size(); i++) {
      for (MachineInstruction at : function.blocks().get(i)) {
        if (at.opcode().operation().startsWith("S_SETREG_") && setsSchedulingMode(at)) {
          if (!at.operand(0).isImmediate() || (at.operand(0).immediate() & 3) != EXPERT_MODE) {
            return false;
          }
          asks = true;
        }
      }
    }
    return asks;
  }

  private static boolean setsSchedulingMode(MachineInstruction setreg) {
    long field = setreg.operand(1).immediate();
    return HardwareRegister.ID.get(field) == HardwareRegister.SCHEDULING_MODE
        && HardwareRegister.OFFSET.get(field) == 0;
  }

  /** Whether the program, and not the hardware, keeps ALU and memory instructions apart. */
  public boolean isExpertMode() {
    return isExpertMode;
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
  int queues(Counter counter) {
    return queuesOfCounter[counter.index];
  }

  int events(int queue) {
    return eventsOfQueue[queue];
  }

  Counter counter(int queue) {
    return counterOfQueue[queue];
  }

  int max(int queue) {
    return maxOfQueue[queue];
  }

  /** Whether these events of one queue finish in the order in which they started. */
  boolean keepOrder(int events) {
    return (events & unorderedEvents) == 0
        && (isExact || Integer.bitCount(events & ~Event.INVALIDATE.bit) <= 1);
  }

  /** Whether a flat access may leave the counter of the side that it does not use at any time. */
  boolean flatFinishesEarly() {
    return target.has(Feature.EARLY_FLAT_COUNTS);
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

  /** The events that an instruction starts, one bit for each. */
  int eventsOf(MachineInstruction instruction) {
    int events = isExpertMode ? expertEvent(instruction) : 0;
    if (MemoryAccess.isVectorMemory(instruction)) {
      events |= vectorMemoryEvents(instruction);
    } else if (instruction.has(Trait.DS) && instruction.has(Trait.LGKM_CNT)) {
      events |=
          MemoryAccess.isGds(instruction) ? Event.GDS.bit | Event.GDS_SOURCES.bit : Event.LDS.bit;
    } else if (instruction.has(Trait.SMEM)) {
      events |= Event.SCALAR.bit | translation(Event.SCALAR_TRANSLATION);
    } else if (instruction.has(Trait.LDSDIR)) {
      events |= Event.PARAMETER_LOAD.bit;
    } else if (instruction.has(Trait.EXPORT)) {
      events |= exportEvent(instruction).bit;
    } else if (instruction.has(Trait.SALU)) {
      events |= scalarEvent(instruction);
    }
    if (isExact) {
      events |= instruction.has(Trait.ASYNC_CNT) ? Event.ASYNC.bit : 0;
      events |= instruction.has(Trait.TENSOR_CNT) ? Event.TENSOR.bit : 0;
    }
    return events;
  }

  private int vectorMemoryEvents(MachineInstruction instruction) {
    if (MemoryAccess.isBufferCacheControl(instruction)) {
      return isExact && !target.has(Feature.VSCNT) ? Event.INVALIDATE.bit : 0;
    } else if (instruction.is(Op.GLOBAL_INV)) {
      return Event.INVALIDATE.bit;
    } else if (instruction.is(Op.GLOBAL_WB) || instruction.is(Op.GLOBAL_WBINV)) {
      return Event.STORE.bit;
    }
    int events = 0;
    if (MemoryAccess.reachesMemory(instruction)) {
      events |= memoryEvent(instruction).bit | translation(Event.VECTOR_TRANSLATION);
    }
    if (MemoryAccess.reachesLdsByFlat(instruction, target)
        && !(isExact && staysInMemory(instruction))) {
      events |= isExact && flatFinishesEarly() ? Event.FLAT_LDS.bit : Event.LDS.bit;
    }
    if (target.has(Feature.STORE_DATA_COUNTS_AS_EXPORT)
        && !instruction.has(Trait.FLAT)
        && instruction.has(Trait.STORE)) {
      events |= Event.STORE_DATA.bit;
    }
    return events;
  }

  /**
   * Whether to doubt llc's view that a flat instruction counts as an LDS access. A load into LDS
   * does not. And where there are no global instructions, a flat one is the usual way to memory.
   */
  private boolean staysInMemory(MachineInstruction instruction) {
    return MemoryAccess.isLdsDma(instruction)
        || (instruction.memoryOperands().isEmpty() && !target.has(Feature.FLAT_GLOBAL_INSTS));
  }

  private Event memoryEvent(MachineInstruction instruction) {
    boolean onlyStores =
        instruction.has(Trait.STORE)
            && (!instruction.has(Trait.LOAD) || instruction.has(Trait.ATOMIC_NO_RETURN));
    if (onlyStores && target.has(Feature.VSCNT)) {
      return MemoryAccess.reachesScratch(instruction) ? Event.SCRATCH_STORE : Event.STORE;
    }
    return switch (Counter.areSplit(target)
        ? MemoryAccess.path(instruction)
        : MemoryAccess.Path.PLAIN) {
      case PLAIN -> Event.LOAD;
      case SAMPLER -> Event.SAMPLE;
      case BVH -> Event.BVH;
    };
  }

  private int translation(Event event) {
    return target.has(Feature.WAIT_XCNT) ? event.bit : 0;
  }

  private static Event exportEvent(MachineInstruction instruction) {
    long destination = Objects.requireNonNull(instruction.operand(OperandName.TGT)).immediate();
    if (destination >= ExportTarget.PARAM0) {
      return Event.PARAMETER_EXPORT;
    }
    return ExportTarget.isPosition(destination) ? Event.POSITION_EXPORT : Event.EXPORT;
  }

  private static int scalarEvent(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_SENDMSG, Op.S_SENDMSGHALT, Op.S_SENDMSG_RTN_B32, Op.S_SENDMSG_RTN_B64 ->
          Event.MESSAGE.bit;
      case Op.S_GET_BARRIER_STATE_M0, Op.S_GET_BARRIER_STATE_IMM -> Event.SCALAR.bit;
      case Op.S_BARRIER_LEAVE, Op.S_BARRIER_SIGNAL_ISFIRST_IMM, Op.S_BARRIER_SIGNAL_ISFIRST_M0 ->
          Event.BARRIER_ANSWER.bit;
      default -> 0;
    };
  }

  private static int expertEvent(MachineInstruction instruction) {
    if (instruction.has(Trait.VALU)) {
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
