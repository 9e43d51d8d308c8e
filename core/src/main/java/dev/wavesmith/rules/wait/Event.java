package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.operand.Counter;
import java.util.List;

/**
 * Something that an instruction starts and a counter counts. Events of one kind finish in the order
 * in which they started, unless the table says otherwise. Those of different kinds need not.
 */
enum Event {
  /** Also a store, where stores have no counter of their own. */
  LOAD(Counter.LOAD, Holds.RESULTS),
  /** Finishes in order with loads. */
  INVALIDATE(Counter.LOAD, Holds.NOTHING),
  /** The memory side of a flat access, where it may be counted off early. */
  FLAT_MEMORY(Counter.LOAD, Holds.RESULTS, Order.ANY),
  SAMPLE(Counter.SAMPLE, Holds.RESULTS),
  BVH(Counter.BVH, Holds.RESULTS),
  STORE(Counter.STORE, Holds.NOTHING),
  SCRATCH_STORE(Counter.STORE, Holds.NOTHING),

  LDS(Counter.DS, Holds.RESULTS),
  /** The LDS side of a flat access, where it may be counted off early. */
  FLAT_LDS(Counter.DS, Holds.RESULTS, Order.ANY),
  GDS(Counter.DS, Holds.RESULTS),

  SCALAR(Counter.SCALAR, Holds.RESULTS, Order.ANY),
  MESSAGE(Counter.SCALAR, Holds.RESULTS),
  /** A message that returns a value, which plain messages may overtake. */
  MESSAGE_ANSWER(Counter.SCALAR, Holds.RESULTS),
  BARRIER_ANSWER(Counter.SCALAR, Holds.SCC),

  EXPORT(Counter.EXPORT, Holds.VECTOR_SOURCES),
  POSITION_EXPORT(Counter.EXPORT, Holds.VECTOR_SOURCES),
  PARAMETER_EXPORT(Counter.EXPORT, Holds.VECTOR_SOURCES),
  PRIMITIVE_EXPORT(Counter.EXPORT, Holds.VECTOR_SOURCES),
  DUAL_SOURCE_EXPORT(Counter.EXPORT, Holds.VECTOR_SOURCES),
  GDS_SOURCES(Counter.EXPORT, Holds.ADDRESS_AND_DATA),
  /** GFX6 reads the data of a store after the instruction has issued. */
  STORE_DATA(Counter.EXPORT, Holds.STORED_DATA),
  PARAMETER_LOAD(Counter.EXPORT, Holds.RESULTS),

  VECTOR_TRANSLATION(Counter.TRANSLATION, Holds.SOURCES),
  SCALAR_TRANSLATION(Counter.TRANSLATION, Holds.SOURCES, Order.ANY),

  CORE_RESULT(Counter.VALU_RESULT, Holds.VECTOR_RESULTS),
  DOUBLE_RESULT(Counter.VALU_RESULT, Holds.VECTOR_RESULTS),
  TRANSCENDENTAL_RESULT(Counter.VALU_RESULT, Holds.VECTOR_RESULTS),
  MATRIX_RESULT(Counter.VALU_RESULT, Holds.VECTOR_RESULTS),
  /** A write of EXEC while VALUs are in flight; see {@link SkippedValus}. */
  BEFORE_EXEC_WRITE(Counter.VALU_RESULT, Holds.NOTHING, Order.ANY),
  LDS_SOURCES(Counter.MEMORY_SOURCE, Holds.VECTOR_SOURCES),
  FLAT_SOURCES(Counter.MEMORY_SOURCE, Holds.VECTOR_SOURCES),
  BUFFER_SOURCES(Counter.MEMORY_SOURCE, Holds.VECTOR_SOURCES),

  /** Also the arrival at an LDS barrier, which follows these loads. */
  ASYNC_LOAD(Counter.ASYNC, Holds.NOTHING),
  ASYNC_STORE(Counter.ASYNC, Holds.NOTHING),
  TENSOR(Counter.TENSOR, Holds.NOTHING);

  /** The registers that are in flight until the event finishes. */
  enum Holds {
    NOTHING,
    /** The explicit results. Implicit ones only keep a larger register alive. */
    RESULTS,
    VECTOR_RESULTS,
    SCC,
    SOURCES,
    VECTOR_SOURCES,
    ADDRESS_AND_DATA,
    STORED_DATA
  }

  enum Order {
    AS_STARTED,
    ANY
  }

  static final List<Event> ALL = List.of(values());

  @SuppressWarnings("EnumOrdinal") // The index never leaves the process.
  final int index = ordinal();

  /** This event in a set of events. */
  final long bit = 1L << index;

  final Counter counter;
  final Holds holds;
  final Order order;

  Event(Counter counter, Holds holds) {
    this(counter, holds, Order.AS_STARTED);
  }

  Event(Counter counter, Holds holds, Order order) {
    this.counter = counter;
    this.holds = holds;
    this.order = order;
  }

  /** The event that leads those with which this one finishes in order. */
  Event orderedWith() {
    return switch (this) {
      case INVALIDATE -> LOAD;
      case SCRATCH_STORE -> STORE;
      // The two never overlap: the hardware drains one kind before it starts the other.
      case SCALAR_TRANSLATION -> VECTOR_TRANSLATION;
      default -> this;
    };
  }
}
