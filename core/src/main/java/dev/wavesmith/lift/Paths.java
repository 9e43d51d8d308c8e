package dev.wavesmith.lift;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.VgprBanks;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.lift.Run.Frame;
import dev.wavesmith.lift.Run.Spot;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.rules.Jumps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decodes all that can be reached from some starts, by following the branches and the calls. */
final class Paths {
  /** How far to follow. */
  enum Extent {
    /** A path ends where it leaves its routine, and a call of other code is one instruction. */
    ROUTINE,
    PROGRAM,
    /** The same, but a word that does not decode ends its path, and a new one starts after it. */
    PROGRAM_BETWEEN_UNKNOWN_WORDS
  }

  /** Why execution may start at a place. */
  enum Start {
    /** A launch or a caller comes here. */
    ENTRY,
    /** Something else that is known comes here. */
    LABEL,
    /** It is code, but no path is known to come here, so none is known to go wrong. */
    UNREACHED,
    /** It may even be data. */
    GUESS
  }

  /** A way from an instruction to a spot, with the modes that hold on it. */
  record Edge(@Nullable MachineInstruction from, Spot to, int banks, int indexMode) {}

  /** One copy of a routine's code. */
  private record Copy(int frame, Routine routine) {}

  private static final PhysicalRegister RETURN_ADDRESS =
      Objects.requireNonNull(PhysicalRegister.of(RegisterFile.SGPR, 30, 2));

  private static final int MAX_CALL_DEPTH = 8;

  /**
   * The copies of subroutines may have so many instructions for each byte of a group. Beyond that,
   * the groups of a program share an allowance by their sizes, and no share passes a limit.
   */
  private static final int COPIED_FOR_EACH_BYTE = 4;

  private static final int MAX_COPIED = 400_000;
  private static final long COPIED_IN_PROGRAM = 2_000_000;

  final NavigableMap<Spot, Run> runs = new TreeMap<>();

  /** All but the steps within a run. Those from no instruction lead to the roots. */
  final List<Edge> edges = new ArrayList<>();

  /** The edges that lead to an {@link Start#ENTRY}, by their index. */
  final BitSet entries = new BitSet();

  /** The instructions that end a block, and from which control goes on to the next. */
  final BitSet fallsThrough = new BitSet();

  final Calls calls;
  final Lifted lifted;

  private final InstructionLifter reader;
  private final Program program;
  private final MachineFunction function;
  private final Extent extent;
  private final Frame main;
  private final Frame called = new Frame(1, 0, true, null, null);

  /** The words of each routine that have been decoded, counted from its entry. */
  private final Map<Routine, BitSet> covered = new HashMap<>();

  private final Set<Routine> withUnknownFlow = new HashSet<>();

  /** The code that is known to have an {@code s_getpc_b64}. */
  private final Set<Copy> withAddresses = new HashSet<>();

  /** The routines that are known to write the return address. */
  private final Set<Routine> withOwnReturnAddress = new HashSet<>();

  private final long maxCopied;
  private int followed;
  private int frames = called.number();
  private int copiedInstructions;
  private boolean isGuessing;
  private int banks;
  private int indexMode;

  /** {@code link} holds the address to return to, if the code is a subroutine. */
  Paths(InstructionLifter reader, Lifted lifted, Extent extent, @Nullable PhysicalRegister link) {
    this.reader = reader;
    this.lifted = lifted;
    this.extent = extent;
    program = lifted.program();
    function = lifted.function();
    main = new Frame(0, 0, false, link, null);
    calls = new Calls(lifted);
    long bytes = lifted.group().bytes();
    long share = COPIED_IN_PROGRAM * bytes / program.codeBytes();
    maxCopied = COPIED_FOR_EACH_BYTE * bytes + Math.min(MAX_COPIED, share);
  }

  void start(Address address, Start start) {
    int known = lifted.obstacles.size();
    isGuessing = start == Start.GUESS;
    entries.set(edges.size(), start == Start.ENTRY);
    edges.add(new Edge(null, new Spot(main, address), 0, 0));
    while (followed < edges.size()) {
      follow(edges.get(followed++));
    }
    if (start == Start.UNREACHED || start == Start.GUESS) {
      lifted.obstacles.subList(known, lifted.obstacles.size()).clear();
    }
  }

  /** The first offset of a routine, from this one on, that has not been decoded. */
  int nextUncovered(Routine routine, int offset) {
    int word = (offset - routine.entry() + 3) / 4;
    BitSet words = covered.get(routine);
    return routine.entry() + 4 * (words == null ? word : words.nextClearBit(word));
  }

  /** Whether a jump or a call of the routine goes to an unknown place. */
  boolean mayGoAnywhereIn(Routine routine) {
    return withUnknownFlow.contains(routine);
  }

  boolean isInstruction(Code code, int offset) {
    Template template = reader.read(code, offset) == 0 ? null : reader.template(function);
    return template != null && template.flow != Flow.CODE_END;
  }

  /** The run that covers a spot, if one does. */
  @Nullable Run runAt(Spot spot) {
    Map.Entry<Spot, Run> before = runs.floorEntry(spot);
    Run run = before == null ? null : before.getValue();
    return run != null && run.start.isInSameCopy(spot) && spot.offset() < run.end ? run : null;
  }

  private void follow(Edge edge) {
    Spot spot = edge.to;
    if (runAt(spot) != null) {
      return;
    }
    Spot next = runs.higherKey(spot);
    int joinsAt = next != null && next.isInSameCopy(spot) ? next.offset() : Integer.MAX_VALUE;
    Run run = new Run(spot);
    int limit = run.host.limit();
    lifted.enter(run);
    banks = edge.banks;
    indexMode = edge.indexMode;
    boolean goesOn = true;
    while (goesOn && run.end < Math.min(joinsAt, limit) && run.end + 4 <= spot.code().size) {
      goesOn = step(run);
    }
    if (run.instructions.isEmpty()) {
      return;
    }
    runs.put(spot, run);
    cover(run);
    if (goesOn && run.end >= joinsAt && joinsAt < limit) {
      leadTo(run.last(), spot.at(run.end));
    } else if (goesOn) {
      runOff(run, spot.code().routines.get(limit));
    }
  }

  private void cover(Run run) {
    if (run.start.frame().isCalled()) {
      return;
    }
    BitSet words = covered.get(run.host);
    if (words == null) {
      words = new BitSet();
      covered.put(run.host, words);
    }
    words.set((run.start.offset() - run.host.entry()) / 4, (run.end - run.host.entry()) / 4);
  }

  /** Adds an instruction to the run, and says whether control goes on to the next. */
  private boolean step(Run run) {
    Code code = run.start.code();
    int offset = run.end;
    int size = reader.read(code, offset);
    Template template = size == 0 ? null : reader.template(function);
    if (template == null) {
      return stepOverUnknown(run, size);
    } else if (template.flow == Flow.CODE_END && !run.instructions.isEmpty()) {
      runOff(run, null);
      return false;
    }
    MachineInstruction instruction = reader.lift(template, banks, function);
    add(run, instruction, size);
    if (size > Integer.BYTES && code.relocated.get(offset + Integer.BYTES)) {
      InstructionLifter.forgetScalarLiteral(instruction);
    }
    if (writesReturnAddress(instruction)) {
      withOwnReturnAddress.add(run.host);
    }
    if (indexMode != 0) {
      indexMode = lifted.indexing.passInMode(instruction, indexMode);
    }
    return template.flow == Flow.NEXT || steer(template.flow, instruction, run);
  }

  private static boolean writesReturnAddress(MachineInstruction instruction) {
    PhysicalRegister result = instruction.defCount() > 0 ? instruction.operand(0).physical() : null;
    return result != null && result.overlaps(RETURN_ADDRESS);
  }

  private void add(Run run, MachineInstruction instruction, int size) {
    lifted.locate(instruction, run.end, size);
    if (run.start.frame().depth() > 0) {
      lifted.copied.add(new Address(run.start.code(), run.end));
      copiedInstructions++;
    }
    if (isGuessing) {
      lifted.guessed.set(instruction.id());
    }
    run.instructions.add(instruction);
    run.end += size;
  }

  private boolean stepOverUnknown(Run run, int knownSize) {
    Code code = run.start.code();
    boolean isLong =
        Decoder.startsLongEncoding(code.word(run.end))
            && run.end + 8 <= code.size
            && !code.startsInstruction(run.end + 4);
    MachineInstruction nop = function.newInstruction(Opcode.of(Op.S_NOP)).add(Operand.immediate(0));
    add(run, nop, knownSize > 0 ? knownSize : isLong ? 8 : 4);
    lifted.hasUnknownWords = true;
    note(Obstacle.Kind.UNKNOWN_INSTRUCTION, nop);
    if (extent != Extent.PROGRAM_BETWEEN_UNKNOWN_WORDS) {
      return true;
    }
    lifted.exits.add(nop);
    if (run.end + 4 <= run.host.limit()) {
      leadTo(null, run.start.at(run.end));
    }
    return false;
  }

  private boolean steer(Flow flow, MachineInstruction instruction, Run run) {
    Code code = run.start.code();
    int offset = lifted.offset(instruction);
    switch (flow) {
      case BRANCH, CONDITIONAL_BRANCH -> {
        if (code.relocated.get(offset)) {
          jump(instruction, run, program.branchTarget(code, offset));
        } else {
          branch(instruction, run, Branches.target(reader.decoded, offset));
        }
        fallsThrough.set(instruction.id(), flow == Flow.CONDITIONAL_BRANCH);
        return flow == Flow.CONDITIONAL_BRANCH;
      }
      case FAR_BRANCH -> {
        jump(instruction, run, farTarget(instruction, run));
        return false;
      }
      case JUMP -> {
        jump(instruction, run, jumpTarget(instruction, run));
        return false;
      }
      case CALL -> {
        return call(instruction, run);
      }
      case END -> {
        return false;
      }
      case CODE_END -> {
        note(Obstacle.Kind.RUNS_OFF, instruction);
        return false;
      }
      case GET_PC -> withAddresses.add(new Copy(run.start.frame().number(), run.host));
      case SET_BANKS -> banks = VgprBanks.modeAfter(reader.decoded, banks);
      case INDEX_ON -> {
        indexMode = Indexing.modeOf(instruction);
        note(Obstacle.Kind.RELATIVE_REGISTER, instruction);
      }
      case INDEX_OFF -> indexMode = 0;
      case RELATIVE -> {
        lifted.indexing.addRelativeMove(instruction);
        note(Obstacle.Kind.RELATIVE_REGISTER, instruction);
      }
      case NEXT -> {}
    }
    return true;
  }

  /** Null also for a return, where the values in one routine know of its own calls only. */
  private @Nullable Address jumpTarget(MachineInstruction jump, Run run) {
    Frame frame = run.start.frame();
    PhysicalRegister address = jump.operand(0).physical();
    boolean mayReturn = address == RETURN_ADDRESS || address == frame.link();
    if (mayReturn && !withAddresses.contains(new Copy(frame.number(), run.host))) {
      return null;
    }
    if (address == RETURN_ADDRESS && !withOwnReturnAddress.contains(run.host)) {
      return null;
    }
    Address target = program.jumpTarget(run.host, lifted.offset(jump));
    Spot back = frame.returnsTo();
    return mayReturn
            && target != null
            && back != null
            && back.compareTo(new Spot(back.frame(), target)) == 0
        ? null
        : target;
  }

  private @Nullable Address farTarget(MachineInstruction instruction, Run run) {
    Code code = run.start.code();
    int offset = lifted.offset(instruction);
    Operand distance = instruction.operand(0);
    if (!distance.isImmediate() || !code.relocated.get(offset, run.end).isEmpty()) {
      return null;
    }
    // A literal of 32 bits is a signed distance.
    long bytes = run.end - offset == 8 ? (int) distance.immediate() : distance.immediate();
    return program.addressAt(code, run.end + bytes);
  }

  private void branch(MachineInstruction instruction, Run run, long destination) {
    Code code = run.start.code();
    if (destination >= 0 && destination + 4 <= code.size) {
      goTo(instruction, run, new Address(code, (int) destination));
    } else if (run.host.size() > 0 && destination == run.host.entry() + run.host.size()) {
      note(Obstacle.Kind.BRANCH_TO_END, instruction);
    } else {
      note(
          destination == code.size ? Obstacle.Kind.RUNS_OFF : Obstacle.Kind.BRANCH_OUTSIDE,
          instruction);
    }
  }

  private void goTo(MachineInstruction instruction, Run run, Address to) {
    Routine host = run.host;
    boolean isEnd =
        host.size() > 0 && to.code() == host.code() && to.offset() == host.entry() + host.size();
    // A compiler reaches the next function only by a jump through registers.
    boolean isMeant = to.isEntry() && (instruction.is(Op.S_SETPC_B64) || !program.isCompiled());
    if (isEnd && !isMeant) {
      note(Obstacle.Kind.BRANCH_TO_END, instruction);
    } else if (to.code().isInsideInstruction(to.offset())) {
      note(Obstacle.Kind.BRANCH_INTO_INSTRUCTION, instruction);
    } else if (to.host().equals(host)) {
      leadTo(instruction, new Spot(run.start.frame(), to));
    } else {
      leave(instruction, run, to);
    }
  }

  /** Goes on in another routine, whose return is then this one's. */
  private void leave(MachineInstruction instruction, Run run, Address to) {
    Frame frame = run.start.frame();
    if (follows(new Link(Link.Kind.JUMP, instruction, to, frame.link()))) {
      calls.addJump(run, to);
      leadTo(instruction, new Spot(frame, to));
    } else if (frame.returnsTo() != null) {
      leadTo(instruction, frame.returnsTo());
    }
  }

  /** Records a link, and says whether to follow it. What may be data leads nowhere. */
  private boolean follows(Link link) {
    if (!isGuessing) {
      lifted.links.add(link);
    }
    return !isGuessing && extent != Extent.ROUTINE;
  }

  private void jump(MachineInstruction instruction, Run run, @Nullable Address destination) {
    PhysicalRegister address =
        instruction.operandCount() == 0 ? null : instruction.operand(0).physical();
    Frame frame = run.start.frame();
    if (destination != null) {
      goTo(instruction, run, destination);
    } else if (address != null && address == frame.link()) {
      if (frame.returnsTo() != null) {
        leadTo(instruction, frame.returnsTo());
      }
    } else if (address == RETURN_ADDRESS && run.host.kind() != Routine.Kind.KERNEL) {
      instruction.setOpcode(Opcode.of(Op.S_SETPC_B64_return));
      lifted.exits.add(instruction);
      calls.addReturn(run, instruction);
    } else {
      lifted.exits.add(instruction);
      withUnknownFlow.add(run.host);
      note(Obstacle.Kind.UNKNOWN_JUMP, instruction);
    }
  }

  /** Says whether the run goes on after the call, as it does unless the callee is copied. */
  private boolean call(MachineInstruction instruction, Run run) {
    Address callee = calleeOf(instruction, run);
    PhysicalRegister link = instruction.operand(0).physical();
    if (callee == null) {
      if (link != RETURN_ADDRESS) {
        withUnknownFlow.add(run.host);
      }
      note(Obstacle.Kind.UNKNOWN_CALL, instruction);
    } else if (callee.isEntry() && link == RETURN_ADDRESS) {
      if (follows(new Link(Link.Kind.CALL, instruction, callee, null))) {
        calls.add(run, instruction, callee);
        fallsThrough.set(instruction.id());
        leadTo(instruction, new Spot(called, callee));
      }
    } else if (callee.host().equals(run.host)
        || follows(new Link(Link.Kind.SUBROUTINE, instruction, callee, link))) {
      if (copySubroutine(instruction, run, callee)) {
        return false;
      }
      withUnknownFlow.add(run.host);
      note(Obstacle.Kind.UNKNOWN_CALL, instruction);
    }
    function.frame().hasCalls = true;
    return true;
  }

  private @Nullable Address calleeOf(MachineInstruction call, Run run) {
    Code code = run.start.code();
    int offset = lifted.offset(call);
    if (!call.is(Op.S_CALL_B64)) {
      return program.jumpTarget(run.host, offset);
    }
    return code.relocated.get(offset)
        ? program.branchTarget(code, offset)
        : program.addressAt(code, Branches.target(reader.decoded, offset));
  }

  private boolean copySubroutine(MachineInstruction call, Run run, Address callee) {
    Frame frame = run.start.frame();
    if (frame.depth() == MAX_CALL_DEPTH || copiedInstructions >= maxCopied) {
      return false;
    }
    Spot back = run.end + 4 <= run.host.limit() ? run.start.at(run.end) : null;
    PhysicalRegister link = call.operand(0).physical();
    Jumps.follow(call);
    leadTo(
        call,
        new Spot(new Frame(++frames, frame.depth() + 1, frame.isCalled(), link, back), callee));
    return true;
  }

  /** Blames the last instruction before any padding, unless that need not come back. */
  private void runOff(Run run, @Nullable Routine next) {
    int index = run.instructions.size() - 1;
    while (index > 0 && isPadding(run.start.code(), run.instructions.get(index))) {
      index--;
    }
    MachineInstruction last = run.instructions.get(index);
    if (last.is(Op.S_TRAP) || last.is(Op.S_SETHALT) || last.has(Trait.CALL)) {
      return;
    }
    boolean intoFunction = next != null && next.kind() == Routine.Kind.FUNCTION;
    boolean isHeading = next != null && run.host.kind() == Routine.Kind.FRAGMENT;
    note(
        intoFunction || isHeading ? Obstacle.Kind.RUNS_INTO_FUNCTION : Obstacle.Kind.RUNS_OFF,
        last);
    // A compiler lets a path run off only if it is never taken.
    if (next != null && run.end == next.entry() && !program.isCompiled()) {
      leave(run.last(), run, next.address());
    }
  }

  private boolean isPadding(Code code, MachineInstruction instruction) {
    int offset = lifted.offset(instruction);
    return code.hasSource()
        ? code.isFrom(SourceMap.Kind.PADDING, offset)
        : code.word(offset) == Code.S_NOP_0;
  }

  private void leadTo(@Nullable MachineInstruction from, Spot to) {
    edges.add(new Edge(from, to, banks, indexMode));
  }

  private void note(Obstacle.Kind kind, MachineInstruction instruction) {
    lifted.obstacles.add(new Obstacle(kind, instruction));
  }
}
