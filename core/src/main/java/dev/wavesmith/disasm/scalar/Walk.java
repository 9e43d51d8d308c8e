package dev.wavesmith.disasm.scalar;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.disasm.scalar.Effect.Kind;
import dev.wavesmith.disasm.scalar.Value.Address;
import dev.wavesmith.disasm.scalar.Value.Argument;
import dev.wavesmith.disasm.scalar.Value.Choice;
import dev.wavesmith.disasm.scalar.Value.Element;
import dev.wavesmith.disasm.scalar.Value.Indexed;
import dev.wavesmith.disasm.scalar.Value.Opaque;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Runs a stretch of code along all its paths, until the registers at no place can hold anything
 * new. Jumps go where their registers say, so the paths are found on the way.
 *
 * <p>A function that is called by the convention is run once, from its own entry. Any other
 * subroutine is run for each call, in a frame of its own, so that it returns to that call alone.
 */
final class Walk {
  /** Sees each instruction before it runs, once for each time that it does. */
  interface Observer {
    void see(Operands operands);
  }

  /** One copy of the code. */
  private static final class Frame {
    final int number;
    final @Nullable Frame caller;
    final int depth;

    /** Whether no known path leads to it, so that it may be data. */
    final boolean isGuess;

    /** The offset after the call that made it; negative if none did. */
    final long returnsTo;

    /** By offset, the registers where paths meet or part. */
    final Map<Long, Registers> states = new HashMap<>();

    /** The frames that its calls made, by the offsets that they return to. */
    final Map<Long, Frame> callees = new HashMap<>();

    /** The registers at all its jumps to unknown addresses. */
    @Nullable Registers forLandings;

    Frame(int number, @Nullable Frame caller, boolean isGuess, long returnsTo) {
      this.number = number;
      this.caller = caller;
      this.isGuess = isGuess;
      this.returnsTo = returnsTo;
      depth = caller == null ? 0 : caller.depth + 1;
    }
  }

  private static final int MAX_CALL_DEPTH = 8;

  /** Past this many instructions in subroutines, all calls of one share a frame. */
  private static final int MAX_IN_SUBROUTINES = 1_000_000;

  private static final int LINK = Register.of(Register.SGPR, Registers.LINK, 2);

  private final Image image;
  private final Reader reader;
  private final Ledger ledger;
  private final Sums sums;
  private final Interpreter interpreter;
  private final int section;
  private final long start;
  private final long end;
  private final @Nullable Observer observer;

  private final List<Frame> frames = new ArrayList<>();
  private final Frame main = newFrame(null, false, -1);

  /** Where guesses go on in code that has been run, so that it is not run again for each. */
  private final Frame afterGuesses = newFrame(null, true, -1);

  /** By {@link #key}, the states that have changed. */
  private final TreeSet<Long> pending = new TreeSet<>();

  /** The frames that have something new for the landings. */
  private final Set<Frame> landing = new LinkedHashSet<>();

  // These count words from the start, so that a short stretch costs little wherever it is.
  private final BitSet leaders = new BitSet();
  private final BitSet covered = new BitSet();
  private final BitSet reached = new BitSet();
  private final BitSet starts = new BitSet();

  /** The places inside functions that pointers lead to. */
  private final TreeSet<Long> landings = new TreeSet<>();

  /** The instructions that the latest guess was the first to run. */
  private Set<Long> inThisGuess = new HashSet<>();

  private int inSubroutines;

  /** A walk that stays in a section, from the offset {@code start} up to {@code end}. */
  Walk(
      Reader reader,
      Ledger ledger,
      Sums sums,
      Location start,
      long end,
      @Nullable Observer observer) {
    this.reader = reader;
    this.ledger = ledger;
    this.sums = sums;
    this.start = start.offset();
    this.end = end;
    this.observer = observer;
    image = reader.image;
    section = start.section();
    interpreter = new Interpreter(image, reader.target, ledger, sums);
  }

  private Frame newFrame(@Nullable Frame caller, boolean isGuess, long returnsTo) {
    Frame frame = new Frame(frames.size(), caller, isGuess, returnsTo);
    frames.add(frame);
    return frame;
  }

  /** Lets each jump to an unknown address come to this offset. */
  void addLanding(long offset) {
    landings.add(offset);
  }

  /** Runs all that a kernel or a function reaches. */
  void enter(long offset) {
    arrive(main, offset, Registers.atEntry(image));
    settle();
  }

  /** Runs code that no known path reaches, unless it has been run. */
  void guess(long offset) {
    if (!covered.get(wordOf(offset))) {
      Frame frame = newFrame(null, true, -1);
      inThisGuess = new HashSet<>();
      arrive(frame, offset, new Registers(image));
      settle();
      frame.states.clear();
    }
  }

  /** The first offset from this one on that has not been run or ruled out. */
  long nextUncovered(long offset) {
    return start + (long) Integer.BYTES * covered.nextClearBit(wordOf(offset));
  }

  /** The words, counted from the start, that a path from an entry reaches. */
  BitSet reached() {
    return reached;
  }

  /** Those of them at which an instruction starts. */
  BitSet starts() {
    return starts;
  }

  private int wordOf(long offset) {
    return (int) (offset - start) / Integer.BYTES;
  }

  private static long key(Frame frame, long offset) {
    // A subroutine has a higher number than its caller, and settles first.
    return (long) -frame.number << Integer.SIZE | offset;
  }

  private void arrive(Frame frame, long offset, Registers registers) {
    if (offset < start || offset >= end || offset % Integer.BYTES != 0) {
      return;
    }
    Registers known = frame.states.get(offset);
    leaders.set(wordOf(offset));
    if (known == null) {
      frame.states.put(offset, new Registers(registers));
    }
    if (known == null || known.join(registers)) {
      pending.add(key(frame, offset));
    }
  }

  /** Goes on at an offset, unless the code there has a run of its own that serves as well. */
  private void go(Frame frame, long offset, Registers registers) {
    if (offset < start || offset >= end) {
      return;
    } else if (!hasOwnRun(frame, offset)) {
      arrive(frame, offset, registers);
    } else if (holdsAddress(registers)) {
      arrive(afterGuesses, offset, registers);
    }
  }

  private boolean hasOwnRun(Frame frame, long offset) {
    return frame.isGuess
        && frame.depth == 0
        && covered.get(wordOf(offset))
        && (frame == afterGuesses || !inThisGuess.contains(offset));
  }

  private static boolean holdsAddress(Registers registers) {
    return !registers.allLoose().isEmpty();
  }

  private void settle() {
    while (!pending.isEmpty() || !landing.isEmpty()) {
      Long key = pending.pollFirst();
      if (key == null) {
        land();
        continue;
      }
      Frame frame = frames.get((int) -(key >> Integer.SIZE));
      long offset = key & 0xffffffffL;
      run(frame, offset, new Registers(Objects.requireNonNull(frame.states.get(offset))));
    }
  }

  /** This waits until nothing else is left, so that many jumps cost no more than one. */
  private void land() {
    for (Frame frame : landing) {
      for (long offset : landings) {
        go(frame, offset, Objects.requireNonNull(frame.forLandings));
      }
    }
    landing.clear();
  }

  private void run(Frame frame, long first, Registers registers) {
    for (long offset = first; ; ) {
      Location here = new Location(section, offset);
      int size = reader.read(here);
      int length = size > 0 ? size : reader.lengthOfUnknown(here);
      if (frame.isGuess && !covered.get(wordOf(offset))) {
        inThisGuess.add(offset);
      }
      covered.set(wordOf(offset), wordOf(offset + length));
      if (!frame.isGuess) {
        reached.set(wordOf(offset), wordOf(offset + length));
        starts.set(wordOf(offset), size > 0);
      }
      inSubroutines += frame.depth > 0 && inSubroutines < MAX_IN_SUBROUTINES ? 1 : 0;
      if (size == 0) {
        passUnknown(here, registers);
      } else if (!execute(frame, here, size, registers)) {
        return;
      }
      offset += length;
      if (offset + Integer.BYTES > end) {
        return;
      } else if (leaders.get(wordOf(offset))
          || (frame != afterGuesses && hasOwnRun(frame, offset))) {
        go(frame, offset, registers);
        return;
      }
    }
  }

  private void passUnknown(Location here, Registers registers) {
    for (Value value : registers.allLoose()) {
      ledger.escape(here, value);
    }
    registers.doubtScalars(Register.of(Register.SGPR, 0, 1));
    registers.doubtVectors();
    registers.setScc(Values.UNKNOWN);
  }

  /** Runs the instruction that was just read, and says whether only the next one can follow it. */
  private boolean execute(Frame frame, Location here, int size, Registers registers) {
    Instruction instruction = reader.instruction;
    Operands operands =
        new Operands(image, registers, instruction, reader.effectOf(instruction), here, size);
    if (observer != null) {
      observer.see(operands);
    }
    switch (operands.effect().kind) {
      case GET_PC -> operands.setResult(Values.of(counter(operands)));
      case BRANCH, BRANCH_IF_SCC, BRANCH_UNLESS_SCC, BRANCH_MAYBE -> {
        branch(frame, operands);
        return false;
      }
      case ADD_PC -> {
        jump(frame, operands, sums.add(here, Values.of(counter(operands)), operands.first(0)));
        return false;
      }
      case JUMP -> {
        jump(frame, operands, operands.first(0));
        return false;
      }
      case CALL -> {
        call(frame, operands);
        return false;
      }
      case END -> {
        return false;
      }
      default -> interpreter.execute(operands);
    }
    if (instruction.isPair()) {
      Instruction half = instruction.second();
      Operands second = new Operands(image, registers, half, reader.effectOf(half), here, size);
      interpreter.execute(second);
      second.commit();
    }
    operands.commit();
    return true;
  }

  private static Address counter(Operands operands) {
    return new Address(operands.next(), true, null);
  }

  private void branch(Frame frame, Operands operands) {
    Kind kind = operands.effect().kind;
    Value scc = operands.registers().scc().only();
    boolean testsScc = kind == Kind.BRANCH_IF_SCC || kind == Kind.BRANCH_UNLESS_SCC;
    boolean isKnown = testsScc && (Interpreter.TRUE.equals(scc) || Interpreter.FALSE.equals(scc));
    boolean isTaken = Interpreter.TRUE.equals(scc) == (kind == Kind.BRANCH_IF_SCC);
    Location to = targetOfBranch(operands).location();
    operands.commit();
    if ((!isKnown || isTaken) && to.section() == section) {
      go(frame, to.offset(), operands.registers());
    }
    if (isKnown ? !isTaken : kind != Kind.BRANCH) {
      go(frame, operands.next().offset(), operands.registers());
    }
  }

  private Address targetOfBranch(Operands operands) {
    Image.Link link = image.links().isEmpty() ? null : image.links().get(operands.here());
    if (link != null) {
      return Address.of(link.target());
    }
    Step step = stepOfBranch(image, operands.here(), operands.instruction());
    if (observer == null) {
      ledger.steps.add(step);
    }
    return Address.of(step.to());
  }

  static Step stepOfBranch(Image image, Location branch, Instruction instruction) {
    Location next = branch.plus(Integer.BYTES);
    Location to = image.move(next, Branches.target(instruction, branch.offset()) - next.offset());
    Term term = new Term(branch, Branches.OPERAND, Integer.BYTES);
    return new Step(new Address(next, true, null), to, List.of(term));
  }

  private void jump(Frame frame, Operands operands, Values destinations) {
    Registers registers = operands.registers();
    for (Address address : known(frame, operands, destinations)) {
      Address origin = address.origin();
      boolean returns = origin.isCounter() && origin.location().offset() == frame.returnsTo;
      Frame next = returns && frame.caller != null ? frame.caller : frame;
      if (address.location().section() == section) {
        go(next, address.location().offset(), registers);
      } else {
        handOver(operands);
      }
    }
    if (mayBeUnknown(destinations)) {
      handOver(operands);
    }
    if (mayBeUnknown(destinations) && !(destinations.only() instanceof Argument)) {
      leadToLandings(frame.isGuess ? afterGuesses : frame, registers);
    }
  }

  private void leadToLandings(Frame frame, Registers registers) {
    Registers known = frame.forLandings;
    if (known == null) {
      frame.forLandings = new Registers(registers);
    }
    if (known == null || known.join(registers)) {
      landing.add(frame);
    }
  }

  private static boolean mayBeUnknown(Values destinations) {
    for (Value value : destinations) {
      if (!(value instanceof Address || value instanceof Choice)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The known destinations of a jump or a call. An unknown one that was loaded or passed in is a
   * pointer, which follows an edit by itself. One that was computed does not.
   */
  private List<Address> known(Frame frame, Operands operands, Values destinations) {
    List<Address> addresses = new ArrayList<>();
    boolean mayBePointer = false;
    boolean mayBeComputed = false;
    for (Value value : destinations) {
      if (value instanceof Address address) {
        addresses.add(address);
      } else if (value instanceof Choice choice) {
        addresses.addAll(choice.addresses());
      } else if (value instanceof Indexed indexed && image.isInCode(indexed.base())) {
        ledger.lose(operands.here(), indexed.base().section());
      } else if (value instanceof Argument argument ? argument.offset() == 0 : isPointer(value)) {
        mayBePointer = true;
      } else {
        mayBeComputed = true;
      }
    }
    // Where paths meet, compilers leave any old value in a register that one of them does not use.
    if (mayBeComputed && !mayBePointer && !frame.isGuess) {
      ledger.lose(operands.here(), section);
    }
    return addresses;
  }

  private static boolean isPointer(Value value) {
    return value == Opaque.UNKNOWN || value instanceof Element;
  }

  private void handOver(Operands operands) {
    for (Value value : operands.registers().allLoose()) {
      if (value instanceof Address address && address.isCounter() && isFromGetPc(address)) {
        ledger.handedOver.add(new Ledger.Escape(operands.here(), address));
      }
    }
  }

  private boolean isFromGetPc(Address counter) {
    return reader.isGetPc(counter.location().plus(-Integer.BYTES));
  }

  private void call(Frame frame, Operands operands) {
    Registers registers = operands.registers();
    // Compilers never write s_call_b64, so its callee may do anything with the return address.
    boolean isDirect = Branches.isBranch(operands.instruction());
    Values destinations = isDirect ? Values.of(targetOfBranch(operands)) : operands.first(0);
    boolean isUsual = operands.resultRegister() == LINK;
    boolean passesAddress =
        !registers.looseScalars(0, Registers.LINK).isEmpty() || !registers.looseVectors().isEmpty();
    List<Address> callees = known(frame, operands, destinations);
    boolean leaves = mayBeUnknown(destinations);
    operands.setResult(Values.of(counter(operands)));
    operands.commit();
    for (Address callee : callees) {
      Location to = callee.location();
      if (to.section() != section || to.offset() < start || to.offset() >= end) {
        leaves = true;
      } else if (isUsual && !isDirect && image.isEntry(to) && !passesAddress) {
        leaves = true;
      } else {
        go(frameOfCall(frame, operands.next().offset()), to.offset(), registers);
      }
    }
    if (leaves) {
      handOver(operands);
      if (isUsual) {
        registers.passCall();
      } else {
        registers.doubtScalars(Register.of(Register.SGPR, 0, 1));
        registers.doubtVectors();
        registers.setScc(Values.UNKNOWN);
      }
      go(frame, operands.next().offset(), registers);
    }
  }

  private Frame frameOfCall(Frame caller, long returnsTo) {
    Frame frame = caller.callees.get(returnsTo);
    if (frame == null && caller.depth < MAX_CALL_DEPTH && inSubroutines < MAX_IN_SUBROUTINES) {
      frame = newFrame(caller, caller.isGuess, returnsTo);
      caller.callees.put(returnsTo, frame);
    }
    return frame == null ? caller : frame;
  }
}
