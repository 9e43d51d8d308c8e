package dev.wavesmith.machine;

import dev.wavesmith.flow.Block;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A basic block: a linked list of instructions, with its edges and live-in registers. */
public final class MachineBlock implements Block<MachineBlock>, Iterable<MachineInstruction> {
  /** The probability of an edge that is always taken. */
  public static final long CERTAIN = 1L << 31;

  /** The probability of an edge about which nothing is known. */
  public static final long UNKNOWN_PROBABILITY = -1;

  /** A register that holds a value on entry, in the lanes of {@code laneMask}; -1 is all. */
  public record LiveIn(PhysicalRegister register, long laneMask) {}

  /** The IR block that this one came from. */
  public @Nullable LocalValue irBlock;

  /** The IR block whose address, taken in IR, is this block's. */
  public @Nullable LocalValue addressTakenIrBlock;

  public boolean addressTaken;
  public boolean landingPad;
  public boolean inlineAssemblyTarget;
  public boolean funcletEntry;
  public boolean scopeEntry;

  /** The alignment in bytes. */
  public long alignment = 1;

  public long callFrameSize;

  /** What follows {@code bbsections}, or the empty string. */
  public String section = "";

  /** What follows {@code bb_id}, or the empty string. */
  public String sectionBlockId = "";

  /** Where the block's label stands in the input. */
  public @Nullable Span span;

  private final MachineFunction function;
  private final List<MachineBlock> successors = new ArrayList<>(2);
  private final List<Long> probabilities = new ArrayList<>(2);
  private final List<MachineBlock> predecessors = new ArrayList<>(2);
  private final List<LiveIn> liveIns = new ArrayList<>();
  private @Nullable MachineInstruction first;
  private @Nullable MachineInstruction last;
  private int size;
  int number;
  int position = -1;

  MachineBlock(MachineFunction function, int number) {
    this.function = function;
    this.number = number;
  }

  public MachineFunction function() {
    return function;
  }

  /** The N of {@code bb.N}, below {@link MachineFunction#blockNumberLimit}; not the position. */
  @Override
  public int number() {
    return number;
  }

  /** The name of the IR block, or the empty string. */
  public String name() {
    return irBlock == null ? "" : irBlock.name();
  }

  /** The block that follows in the layout. */
  public @Nullable MachineBlock next() {
    return function.blockAt(position + 1);
  }

  /** The block that precedes in the layout. */
  public @Nullable MachineBlock previous() {
    return function.blockAt(position - 1);
  }

  public @Nullable MachineInstruction first() {
    return first;
  }

  public @Nullable MachineInstruction last() {
    return last;
  }

  /** The number of instructions, members of bundles included. */
  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return first == null;
  }

  /** The first of the terminators that end the block, or null if there is none. */
  public @Nullable MachineInstruction firstTerminator() {
    MachineInstruction found = null;
    MachineInstruction at = last == null ? null : last.bundleStart();
    for (; at != null; at = at.previousOutsideBundle()) {
      if (at.hasInBundle(Trait.TERMINATOR)) {
        found = at;
      } else if (!at.isDebug()) {
        break;
      }
    }
    return found;
  }

  public @Nullable MachineInstruction firstNonPhi() {
    MachineInstruction at = first;
    while (at != null && at.isPhi()) {
      at = at.next;
    }
    return at;
  }

  /** The last instruction, or the start of the last bundle, that is not a debug instruction. */
  public @Nullable MachineInstruction lastNonDebug() {
    MachineInstruction at = last;
    while (at != null && (at.isDebug() || at.bundledWithPrevious)) {
      at = at.previous;
    }
    return at;
  }

  /** Whether control can run off the end, as far as the last instruction tells. */
  public boolean mayFallThrough() {
    MachineInstruction end = lastNonDebug();
    return end == null || !end.hasInBundle(Trait.BARRIER);
  }

  /** The blocks that its instructions branch to, then the next block if it may fall through. */
  public List<MachineBlock> impliedSuccessors() {
    Set<MachineBlock> found = new LinkedHashSet<>();
    boolean namesBlocks = function.contents().mayHave(Operand.Kind.BLOCK);
    for (MachineInstruction at = first; at != null && namesBlocks; at = at.nextOutsideBundle()) {
      for (int i = 0; i < at.operandCount(); i++) {
        if (at.operand(i).isBlock() && !at.isPhi()) {
          found.add(at.operand(i).block());
        }
      }
    }
    MachineBlock following = next();
    if (following != null && mayFallThrough()) {
      found.add(following);
    }
    return List.copyOf(found);
  }

  public void append(MachineInstruction instruction) {
    insertBefore(null, instruction);
  }

  /**
   * Inserts an instruction before {@code position}, or at the end for null. Between two members of
   * a bundle it becomes a member too.
   */
  public void insertBefore(@Nullable MachineInstruction position, MachineInstruction instruction) {
    if (instruction.block != null || (position != null && position.block != this)) {
      throw new IllegalArgumentException("the instruction is placed, or the position is elsewhere");
    }
    MachineInstruction before = position == null ? last : position.previous;
    join(before, instruction);
    join(instruction, position);
    instruction.block = this;
    instruction.bundledWithPrevious = position != null && position.bundledWithPrevious;
    size++;
    Contents contents = function.contents();
    contents.add(instruction.opcode());
    for (int i = 0; i < instruction.operandCount(); i++) {
      instruction.operand(i).link(contents);
    }
  }

  /** Inserts an instruction after {@code position}, or at the start for null. */
  public void insertAfter(@Nullable MachineInstruction position, MachineInstruction instruction) {
    insertBefore(position == null ? first : position.next, instruction);
  }

  /**
   * Moves a lone instruction or a whole bundle, from any block of the function, to just before
   * {@code position}, or to the end for null. The chains of its registers keep their order.
   */
  public void moveBefore(@Nullable MachineInstruction position, MachineInstruction start) {
    if (position == start) {
      return;
    }
    MachineBlock from = start.block();
    MachineInstruction after = start.nextOutsideBundle();
    MachineInstruction end = start;
    for (MachineInstruction at = start; at != after && at != null; at = at.next) {
      at.block = this;
      from.size--;
      size++;
      end = at;
    }
    from.join(start.previous, after);
    join(position == null ? last : position.previous, start);
    join(end, position);
  }

  void remove(MachineInstruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      instruction.operand(i).unlink();
    }
    if (instruction.next != null && !instruction.bundledWithPrevious) {
      instruction.next.bundledWithPrevious = false;
    }
    join(instruction.previous, instruction.next);
    instruction.previous = null;
    instruction.next = null;
    instruction.block = null;
    instruction.bundledWithPrevious = false;
    size--;
  }

  private void join(@Nullable MachineInstruction before, @Nullable MachineInstruction after) {
    if (before == null) {
      first = after;
    } else {
      before.next = after;
    }
    if (after == null) {
      last = before;
    } else {
      after.previous = before;
    }
  }

  /**
   * Visits every instruction, members of bundles included. The one just returned may be removed or
   * moved, and what is inserted next to it is not visited.
   */
  @Override
  public Iterator<MachineInstruction> iterator() {
    return new Iterator<>() {
      private @Nullable MachineInstruction upcoming = first;

      @Override
      public boolean hasNext() {
        return upcoming != null;
      }

      @Override
      public MachineInstruction next() {
        MachineInstruction current = upcoming;
        if (current == null) {
          throw new NoSuchElementException();
        }
        upcoming = current.next;
        return current;
      }
    };
  }

  /** The live-in registers, a list that may be changed. */
  public List<LiveIn> liveIns() {
    return liveIns;
  }

  public void addLiveIn(PhysicalRegister register) {
    liveIns.add(new LiveIn(register, -1));
  }

  /** Whether exactly this register is listed as live on entry. */
  public boolean isLiveIn(PhysicalRegister register) {
    for (LiveIn liveIn : liveIns) {
      if (liveIn.register() == register) {
        return true;
      }
    }
    return false;
  }

  @Override
  public List<MachineBlock> successors() {
    return Collections.unmodifiableList(successors);
  }

  @Override
  public List<MachineBlock> predecessors() {
    return Collections.unmodifiableList(predecessors);
  }

  public void addSuccessor(MachineBlock successor) {
    addSuccessor(successor, UNKNOWN_PROBABILITY);
  }

  /** Adds an edge whose probability is a fraction of {@link #CERTAIN}. */
  public void addSuccessor(MachineBlock successor, long probability) {
    successors.add(successor);
    probabilities.add(probability);
    successor.predecessors.add(this);
    function.noteChangeOfFlow();
  }

  /** Removes an edge, and leaves the other probabilities as they are. */
  public void removeSuccessor(MachineBlock successor) {
    int index = successors.indexOf(successor);
    successors.remove(index);
    probabilities.remove(index);
    successor.predecessors.remove(this);
    function.noteChangeOfFlow();
  }

  /** Takes over another block's edges, and its place in the phis at their ends. */
  public void takeSuccessorsOf(MachineBlock other) {
    List<MachineBlock> taken = List.copyOf(other.successors());
    for (int i = 0; i < taken.size(); i++) {
      addSuccessor(taken.get(i), other.probability(i));
    }
    for (MachineBlock successor : taken) {
      other.removeSuccessor(successor);
      for (MachineInstruction phi = successor.first();
          phi != null && phi.isPhi();
          phi = phi.next()) {
        for (Operand operand : phi.operands()) {
          if (operand.isBlock() && operand.block() == other) {
            operand.setBlock(this);
          }
        }
      }
    }
  }

  /** Redirects an edge; if the new one exists already, the two become one. */
  public void replaceSuccessor(MachineBlock old, MachineBlock replacement) {
    int index = successors.indexOf(old);
    int existing = successors.indexOf(replacement);
    if (existing < 0) {
      successors.set(index, replacement);
      old.predecessors.remove(this);
      replacement.predecessors.add(this);
      function.noteChangeOfFlow();
    } else if (existing != index) {
      if (probabilities.get(existing) != UNKNOWN_PROBABILITY) {
        probabilities.set(
            existing, Math.min(CERTAIN, probabilities.get(existing) + probability(index)));
      }
      removeSuccessor(old);
    }
  }

  /** The probability of a successor by its position. Unknown ones share what the others leave. */
  public long probability(int index) {
    if (probabilities.get(index) != UNKNOWN_PROBABILITY) {
      return probabilities.get(index);
    }
    long left = CERTAIN;
    int unknown = 0;
    for (long probability : probabilities) {
      if (probability == UNKNOWN_PROBABILITY) {
        unknown++;
      } else {
        left -= probability;
      }
    }
    return Math.max(left, 0) / unknown;
  }

  /** Scales the probabilities so that they add up to {@link #CERTAIN}, but for rounding. */
  public void normalizeProbabilities() {
    int count = probabilities.size();
    long[] resolved = new long[count];
    long sum = 0;
    for (int i = 0; i < count; i++) {
      resolved[i] = probability(i);
      sum += resolved[i];
    }
    boolean scales = !probabilities.contains(UNKNOWN_PROBABILITY) || sum > CERTAIN;
    for (int i = 0; i < count; i++) {
      long scaled =
          sum == 0 ? (CERTAIN + count / 2) / count : (resolved[i] * CERTAIN + sum / 2) / sum;
      probabilities.set(i, scales ? scaled : resolved[i]);
    }
  }

  @Override
  public String toString() {
    return "%bb." + number;
  }
}
