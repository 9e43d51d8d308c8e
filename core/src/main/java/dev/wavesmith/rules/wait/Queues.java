package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineInstruction;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The bookkeeping under a scoreboard. Each queue hands out tickets in order and retires them from
 * the oldest; a slot in flight holds a ticket. Its <em>age</em> is the number of later tickets,
 * which is the count that a wait for it may leave.
 *
 * <p>One instance with dense tables serves all blocks in turn, so a look-up is an array access.
 * Between blocks the state is a {@link Snapshot} that lists only what is in flight.
 */
final class Queues {
  static final int NOT_IN_FLIGHT = -1;

  private static final int COUNT = Event.ALL.size();

  /** What is in flight on entry to a block, on any of the paths seen so far. */
  static final class Snapshot {
    private final int[] retired = new int[COUNT];
    private final int[] depths = new int[COUNT];
    private final BitSet paths = new BitSet(0);
    private long events;
    private boolean sccIsAmbiguous;
    private boolean mayBeExpertMode;
    private int untriedTransfers;
    private int size;
    private int[] keys = {};
    private int[] ages = {};
    private @Nullable MachineInstruction[] causes = {};

    private void add(int key, int age, @Nullable MachineInstruction cause) {
      if (size == keys.length) {
        keys = Arrays.copyOf(keys, 2 * size + 8);
        ages = Arrays.copyOf(ages, keys.length);
        causes = Arrays.copyOf(causes, keys.length);
      }
      keys[size] = key;
      ages[size] = age;
      causes[size++] = cause;
    }
  }

  /** The snapshot of nothing in flight, which is shared and so never merged into. */
  static final Snapshot BLANK = new Snapshot();

  private static final class Row {
    final int[] tickets;
    final @Nullable MachineInstruction[] causes;

    Row(int slots) {
      tickets = new int[slots];
      causes = new MachineInstruction[slots];
    }
  }

  private static final Row UNUSED = new Row(Slot.count(true));

  /** The kinds of event that may be in flight, one bit for each. */
  long events;

  /** Whether paths disagree about which barrier instruction is to write SCC. */
  boolean sccIsAmbiguous;

  /** Whether expert scheduling is on along some path. */
  boolean mayBeExpertMode;

  /** The kinds of transfer that some path has not started yet, in the bits of {@link LdsOrder}. */
  int untriedTransfers;

  /** For each register unit, the paths by which loads have written it since its last use. */
  final BitSet paths = new BitSet(0);

  private final int slots;
  private final int[] issuedBeforeBlock = new int[COUNT];
  private final int[] issued = new int[COUNT];
  private final int[] retired = new int[COUNT];
  private final Row[] rows = new Row[COUNT];
  private final BitSet merged = new BitSet();
  private long busy;

  // Queue and slot of each ticket that is not zero.
  private int[] keys = new int[64];
  private int keyCount;

  Queues(int slots) {
    this.slots = slots;
    Arrays.fill(rows, UNUSED);
  }

  /** The queues that are not empty, one bit for each. */
  long busy() {
    return busy;
  }

  /** Whether this is the state of {@link #BLANK}. */
  boolean isBlank() {
    return events == 0 && !mayBeExpertMode && untriedTransfers == 0;
  }

  int depth(int queue) {
    return issued[queue] - retired[queue];
  }

  int issued(int queue) {
    return issued[queue];
  }

  void issue(int queue, int tickets) {
    issued[queue] += tickets;
    busy |= 1L << queue;
  }

  /** Retires all but the latest {@code count} tickets. */
  void retire(int queue, int count) {
    retired[queue] = Math.max(retired[queue], issued[queue] - count);
    if (count == 0) {
      busy &= ~(1L << queue);
    }
  }

  /** Gives a slot the latest ticket. */
  void hold(int queue, int slot, @Nullable MachineInstruction cause) {
    set(queue, slot, issued[queue], cause);
  }

  /** Gives the slots of a range that are in flight in one queue the latest ticket of another. */
  void copy(int from, int to, int firstSlot, int endSlot) {
    for (int slot = firstSlot; slot < endSlot; slot++) {
      if (isInFlight(from, slot)) {
        hold(to, slot, cause(from, slot));
      }
    }
  }

  /** Takes its ticket from a slot. */
  void release(int queue, int slot) {
    if (isInFlight(queue, slot)) {
      rows[queue].tickets[slot] = NOT_IN_FLIGHT;
    }
  }

  private void set(int queue, int slot, int ticket, @Nullable MachineInstruction cause) {
    if (rows[queue] == UNUSED) {
      rows[queue] = new Row(slots);
    }
    Row row = rows[queue];
    if (row.tickets[slot] == 0) {
      if (keyCount == keys.length) {
        keys = Arrays.copyOf(keys, 2 * keyCount);
      }
      keys[keyCount++] = queue << Slot.BITS | slot;
    }
    row.tickets[slot] = ticket;
    row.causes[slot] = cause;
  }

  boolean isInFlight(int queue, int slot) {
    return age(queue, slot) != NOT_IN_FLIGHT;
  }

  /** Whether a slot got its ticket in this block, so that its age is the same on all paths. */
  boolean isFromThisBlock(int queue, int slot) {
    return rows[queue].tickets[slot] > issuedBeforeBlock[queue];
  }

  int age(int queue, int slot) {
    int ticket = rows[queue].tickets[slot];
    return ticket > retired[queue] ? issued[queue] - ticket : NOT_IN_FLIGHT;
  }

  @Nullable MachineInstruction cause(int queue, int slot) {
    return rows[queue].causes[slot];
  }

  /** The slot of a range that was held last, or {@link #NOT_IN_FLIGHT}. */
  int youngest(int queue, int firstSlot, int endSlot) {
    int[] tickets = rows[queue].tickets;
    int found = NOT_IN_FLIGHT;
    int latest = retired[queue];
    for (int slot = firstSlot; slot < endSlot; slot++) {
      if (tickets[slot] > latest) {
        latest = tickets[slot];
        found = slot;
      }
    }
    return found;
  }

  /** Takes on the state of a snapshot. */
  void restore(Snapshot from) {
    for (int i = 0; i < keyCount; i++) {
      rows[queueOf(keys[i])].tickets[slotOf(keys[i])] = 0;
    }
    keyCount = 0;
    busy = 0;
    paths.clear();
    events = from.events;
    sccIsAmbiguous = from.sccIsAmbiguous;
    mayBeExpertMode = from.mayBeExpertMode;
    untriedTransfers = from.untriedTransfers;
    paths.or(from.paths);
    for (int queue = 0; queue < COUNT; queue++) {
      retired[queue] = from.retired[queue];
      issued[queue] = retired[queue] + from.depths[queue];
      issuedBeforeBlock[queue] = issued[queue];
      busy |= from.depths[queue] > 0 ? 1L << queue : 0;
    }
    for (int i = 0; i < from.size; i++) {
      int queue = queueOf(from.keys[i]);
      set(queue, slotOf(from.keys[i]), issued[queue] - from.ages[i], from.causes[i]);
    }
  }

  Snapshot snapshot() {
    Snapshot snapshot = new Snapshot();
    System.arraycopy(retired, 0, snapshot.retired, 0, COUNT);
    mergeInto(snapshot);
    return snapshot;
  }

  /**
   * Adds this state to a snapshot, keeping the lower of two ages. Ages only fall and sets only
   * grow, so merging comes to an end. Depths may grow for ever, and so do not count as a change.
   *
   * @return whether some wait may now have to be stronger
   */
  boolean mergeInto(Snapshot into) {
    int knownPaths = into.paths.cardinality();
    into.paths.or(paths);
    boolean changed = (events & ~into.events) != 0 || into.paths.cardinality() != knownPaths;
    changed |= mayBeExpertMode && !into.mayBeExpertMode;
    changed |= (untriedTransfers & ~into.untriedTransfers) != 0;
    into.events |= events;
    into.mayBeExpertMode |= mayBeExpertMode;
    into.untriedTransfers |= untriedTransfers;
    into.sccIsAmbiguous |= sccIsAmbiguous;
    for (int queue = 0; queue < COUNT; queue++) {
      into.depths[queue] = Math.max(into.depths[queue], depth(queue));
    }
    int known = into.size;
    for (int i = 0; i < known; i++) {
      int queue = queueOf(into.keys[i]);
      int slot = slotOf(into.keys[i]);
      int age = age(queue, slot);
      merged.set(into.keys[i]);
      if (age != NOT_IN_FLIGHT && slot == PhysicalRegister.SCC.firstUnit()) {
        into.sccIsAmbiguous |= into.causes[i] != cause(queue, slot);
      }
      if (age != NOT_IN_FLIGHT && age < into.ages[i]) {
        into.ages[i] = age;
        into.causes[i] = cause(queue, slot);
        changed = true;
      }
    }
    for (int i = 0; i < keyCount; i++) {
      int queue = queueOf(keys[i]);
      int age = age(queue, slotOf(keys[i]));
      if (age != NOT_IN_FLIGHT && !merged.get(keys[i])) {
        into.add(keys[i], age, cause(queue, slotOf(keys[i])));
        changed = true;
      }
    }
    merged.clear();
    return changed;
  }

  /** Whether the same slots are in flight as in a snapshot, and as old. */
  boolean isSameAs(Snapshot other) {
    int inFlight = 0;
    for (int i = 0; i < keyCount; i++) {
      inFlight += age(queueOf(keys[i]), slotOf(keys[i])) == NOT_IN_FLIGHT ? 0 : 1;
    }
    boolean same =
        events == other.events
            && inFlight == other.size
            && mayBeExpertMode == other.mayBeExpertMode;
    for (int i = 0; same && i < other.size; i++) {
      same = age(queueOf(other.keys[i]), slotOf(other.keys[i])) == other.ages[i];
    }
    return same;
  }

  private static int queueOf(int key) {
    return key >> Slot.BITS;
  }

  private static int slotOf(int key) {
    return key & ((1 << Slot.BITS) - 1);
  }
}
