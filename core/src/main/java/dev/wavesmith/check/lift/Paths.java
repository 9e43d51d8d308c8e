package dev.wavesmith.check.lift;

import dev.wavesmith.check.lift.Run.Frame;
import dev.wavesmith.check.lift.Run.Spot;
import dev.wavesmith.disasm.Branches;
import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.VgprBanks;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.elf.ElfSymbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decodes all that a routine can reach, by following its branches from the entry. What no path
 * reaches is decoded too if a jump through registers may lead there, or the routine is a fragment.
 */
final class Paths {
  /** A way from an instruction to a spot, with the modes that hold on it. */
  record Edge(@Nullable MachineInstruction from, Spot to, int banks, boolean indexing) {}

  private static final PhysicalRegister RETURN_ADDRESS =
      Objects.requireNonNull(PhysicalRegister.of(RegisterFile.SGPR, 30, 2));

  /** Firmware that preloads arguments skips this many bytes, which load them for older firmware. */
  private static final int PRELOAD_PROLOGUE = 256;

  private static final int MAX_CALL_DEPTH = 8;

  /** Past this many instructions, no further copy of a subroutine is made. */
  private static final int MAX_WITH_COPIES = 400_000;

  final NavigableMap<Long, Run> runs = new TreeMap<>();

  /** All but the steps within a run. Those from no instruction lead to the roots. */
  final List<Edge> edges = new ArrayList<>();

  /** The instructions that end a block, and from which control goes on to the next. */
  final BitSet fallsThrough = new BitSet();

  /** The jumps that may return to a caller. */
  final List<MachineInstruction> exits = new ArrayList<>();

  private final InstructionLifter reader;
  private final Lifted lifted;
  private final Routine routine;
  private final Code code;
  private final MachineFunction function;
  private final Frame own = new Frame(0, 0, null, null);
  private final Map<Integer, Long> destinations = new HashMap<>();

  /** The offsets of the {@code s_getpc_b64} whose results have not been followed yet. */
  private final Deque<Integer> unread = new ArrayDeque<>();

  /** The words that have been decoded, counted from the entry. */
  private final BitSet covered = new BitSet();

  private int followed;
  private int frames;
  private boolean mayGoAnywhere;
  private boolean isGuessing;
  private int banks;
  private boolean indexing;

  Paths(InstructionLifter reader, Lifted lifted) {
    this.reader = reader;
    this.lifted = lifted;
    routine = lifted.routine();
    code = routine.code();
    function = lifted.function();
  }

  void explore() {
    boolean isFragment = routine.kind() == Routine.Kind.FRAGMENT;
    if (!isFragment) {
      start(routine.entry(), true);
    }
    int limit = routine.limit();
    if (preloadsArguments() && routine.entry() + PRELOAD_PROLOGUE + 4 <= limit) {
      start(routine.entry() + PRELOAD_PROLOGUE, true);
    }
    for (int at = nextUncovered(routine.entry()); at + 4 <= limit; ) {
      ElfSymbol symbol = code.symbols.get(at);
      int nextSymbol = Objects.requireNonNullElse(code.symbols.higherKey(at), limit);
      boolean isExported = symbol != null && symbol.binding() != Elf.STB_LOCAL;
      int next = at + 4;
      if (symbol != null && symbol.type() == Elf.STT_OBJECT && symbol.size() > 0) {
        next = at + (int) Math.min(symbol.size(), limit - at);
      } else if (symbol != null && (symbol.type() == Elf.STT_OBJECT || isKernelHeader(symbol))) {
        next = nextSymbol;
      } else if (!isFragment && !mayGoAnywhere && !isExported) {
        next = nextSymbol;
      } else if (mayStartAt(at)) {
        // In a binary, only the start of a section with nothing else in it is sure to be code.
        isGuessing = !code.hasSource() && !isExported && (at > 0 || limit < code.size);
        start(at, !isGuessing && (runs.isEmpty() || symbol != null));
      }
      at = nextUncovered(next);
    }
  }

  private boolean preloadsArguments() {
    Field length = Field.USER_SGPR_KERNARG_PRELOAD_LENGTH;
    Kernel kernel = routine.kernel();
    return kernel != null
        && length.existsOn(routine.target())
        && !routine.target().has(Feature.GFX1250_INSTS)
        && kernel.descriptor().bits(length) != 0;
  }

  private static boolean isKernelHeader(ElfSymbol symbol) {
    return symbol.type() == Elf.STT_AMDGPU_HSA_KERNEL;
  }

  private int nextUncovered(int offset) {
    return routine.entry() + 4 * covered.nextClearBit((offset - routine.entry() + 3) / 4);
  }

  private boolean mayStartAt(int offset) {
    SourceMap.Statement statement = code.statementAt(offset);
    if (statement != null) {
      // A file may be nothing but instructions in .long directives.
      boolean isAlone = offset == 0 && routine.limit() == code.size;
      if (statement.kind() == SourceMap.Kind.INSTRUCTION
          ? statement.address() != offset
          : !isAlone) {
        return false;
      }
    } else if (code.word(offset) == Code.S_NOP_0 || code.word(offset) == 0) {
      return false;
    }
    Template template = reader.read(code, offset) == 0 ? null : reader.template(function);
    return template != null && template.flow != Flow.CODE_END;
  }

  private void start(int offset, boolean isEntered) {
    int known = lifted.obstacles.size();
    edges.add(new Edge(null, new Spot(own, offset), 0, false));
    while (followed < edges.size()) {
      follow(edges.get(followed++));
    }
    if (!isEntered) {
      // No path is known to come here, so none is known to go wrong.
      lifted.obstacles.subList(known, lifted.obstacles.size()).clear();
    }
  }

  /** The run that covers a spot, if one does. */
  @Nullable Run runAt(Spot spot) {
    Map.Entry<Long, Run> before = runs.floorEntry(spot.key());
    Run run = before == null ? null : before.getValue();
    return run != null
            && run.start.frame().number() == spot.frame().number()
            && spot.offset() < run.end
        ? run
        : null;
  }

  private void follow(Edge edge) {
    Spot spot = edge.to;
    if (runAt(spot) != null) {
      return;
    }
    Long nextRun = runs.higherKey(spot.key());
    boolean joins = nextRun != null && nextRun >> Integer.SIZE == spot.frame().number();
    int joinsAt = nextRun != null && joins ? nextRun.intValue() : Integer.MAX_VALUE;
    int limit = Objects.requireNonNullElse(code.routines.higherKey(spot.offset()), code.size);
    Run run = new Run(spot);
    banks = edge.banks;
    indexing = edge.indexing;
    boolean goesOn = true;
    while (goesOn && run.end < Math.min(joinsAt, limit) && run.end + 4 <= code.size) {
      goesOn = step(run);
    }
    if (run.instructions.isEmpty()) {
      return;
    }
    runs.put(spot.key(), run);
    int from = Math.max(0, spot.offset() - routine.entry());
    covered.set(from / 4, Math.max(from, run.end - routine.entry()) / 4);
    if (goesOn && run.end >= joinsAt) {
      leadTo(last(run), new Spot(spot.frame(), run.end));
    } else if (goesOn) {
      runOff(run, code.routines.get(limit));
    }
  }

  private static MachineInstruction last(Run run) {
    return run.instructions.get(run.instructions.size() - 1);
  }

  /** Adds an instruction to the run, and says whether control goes on to the next. */
  private boolean step(Run run) {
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
    if (indexing && instruction.has(Trait.VALU)) {
      lifted.indexed.set(instruction.id());
    }
    return template.flow == Flow.NEXT || steer(template.flow, instruction, run);
  }

  private void add(Run run, MachineInstruction instruction, int size) {
    lifted.locate(instruction, run.end, size);
    if (run.start.frame().depth() > 0) {
      lifted.copied.add(run.end);
    }
    if (isGuessing) {
      lifted.guessed.set(instruction.id());
    }
    run.instructions.add(instruction);
    run.end += size;
  }

  private boolean stepOverUnknown(Run run, int knownSize) {

    boolean isLong = Decoder.startsLongEncoding(code.word(run.end)) && run.end + 8 <= code.size;
    MachineInstruction nop = function.newInstruction(Opcode.of(Op.S_NOP)).add(Operand.immediate(0));
    add(run, nop, knownSize > 0 ? knownSize : isLong ? 8 : 4);
    note(Obstacle.Kind.UNKNOWN_INSTRUCTION, nop);
    return true;
  }

  private boolean steer(Flow flow, MachineInstruction instruction, Run run) {
    int offset = lifted.offset(instruction);
    Frame frame = run.start.frame();
    switch (flow) {
      case BRANCH, CONDITIONAL_BRANCH -> {
        if (!code.relocated.get(offset)) {
          branch(instruction, frame, Branches.target(reader.decoded, offset));
        }
        fallsThrough.set(instruction.id(), flow == Flow.CONDITIONAL_BRANCH);
        return flow == Flow.CONDITIONAL_BRANCH;
      }
      case FAR_BRANCH -> {
        Operand distance = instruction.operand(0);
        boolean isKnown = distance.isImmediate() && code.relocated.get(offset, run.end).isEmpty();
        // A literal of 32 bits is a signed distance.
        long bytes = run.end - offset == 8 ? (int) distance.immediate() : distance.immediate();
        jump(instruction, frame, isKnown ? Long.valueOf(run.end + bytes) : null);
        return false;
      }
      case JUMP -> {
        jump(instruction, frame, destinationOf(offset));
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
      case GET_PC -> unread.add(offset);
      case SET_BANKS -> banks = VgprBanks.modeAfter(reader.decoded, banks);
      case INDEX_ON, INDEX_OFF -> {
        indexing = flow == Flow.INDEX_ON;
        if (indexing) {
          note(Obstacle.Kind.RELATIVE_REGISTER, instruction);
        }
      }
      case RELATIVE -> {
        lifted.indexed.set(instruction.id());
        note(Obstacle.Kind.RELATIVE_REGISTER, instruction);
      }
      case NEXT -> {}
    }
    return true;
  }

  private void branch(MachineInstruction instruction, Frame frame, long destination) {
    if (routine.size() > 0 && destination == routine.entry() + routine.size()) {
      note(Obstacle.Kind.BRANCH_TO_END, instruction);
    } else if (destination == code.size) {
      note(Obstacle.Kind.RUNS_OFF, instruction);
    } else if (destination < 0 || destination + 4 > code.size) {
      note(Obstacle.Kind.BRANCH_OUTSIDE, instruction);
    } else if (code.isInsideInstruction((int) destination)) {
      note(Obstacle.Kind.BRANCH_INTO_INSTRUCTION, instruction);
    } else {
      leadTo(instruction, new Spot(frame, (int) destination));
    }
  }

  private void jump(MachineInstruction instruction, Frame frame, @Nullable Long destination) {
    PhysicalRegister address = instruction.operand(0).physical();
    Spot back = frame.returnsTo();
    if (destination != null && isLocal(destination)) {
      branch(instruction, frame, destination);
    } else if (destination != null) {
      exits.add(instruction); // A tail call: the callee waits for what is in flight.
    } else if (back != null && address == frame.link()) {
      leadTo(instruction, back);
    } else if (address == RETURN_ADDRESS && routine.kind() != Routine.Kind.KERNEL) {
      instruction.setOpcode(Opcode.of(Op.S_SETPC_B64_return));
      exits.add(instruction);
    } else {
      exits.add(instruction);
      mayGoAnywhere = true;
      note(Obstacle.Kind.UNKNOWN_JUMP, instruction);
    }
  }

  /** Where the jump or call at an offset goes, if that is known. It spoils the last instruction. */
  private @Nullable Long destinationOf(int offset) {
    while (!unread.isEmpty()) {
      JumpDestinations.follow(reader, code, unread.remove(), destinations);
    }
    return destinations.get(offset);
  }

  /** Whether an address is in this section, and not the start of a function. */
  private boolean isLocal(long destination) {
    if (destination < 0 || destination + 4 > code.size || destination % 4 != 0) {
      return false;
    }
    Routine there = code.routines.get((int) destination);
    return there == null || there.kind() == Routine.Kind.FRAGMENT;
  }

  /** A function waits for its caller's loads by convention; any other callee is followed. */
  private boolean call(MachineInstruction instruction, Run run) {
    int offset = lifted.offset(instruction);
    Long destination;
    if (!instruction.is(Op.S_CALL_B64)) {
      destination = destinationOf(offset);
    } else {
      destination =
          code.relocated.get(offset)
              ? JumpDestinations.ELSEWHERE
              : Branches.target(reader.decoded, offset);
    }
    PhysicalRegister link = instruction.operand(0).physical();
    Frame frame = run.start.frame();
    boolean isLocal = destination != null && isLocal(destination);
    if (destination != null
        && isLocal
        && run.end + 4 <= code.size
        && frame.depth() < MAX_CALL_DEPTH
        && function.instructionIdLimit() < MAX_WITH_COPIES) {
      Frame callee = new Frame(++frames, frame.depth() + 1, link, new Spot(frame, run.end));
      // All that is left of the call is that it writes its link.
      instruction.setOpcode(Opcode.of(Op.S_GETPC_B64));
      leadTo(instruction, new Spot(callee, destination.intValue()));
      return false;
    }
    if (isLocal || (destination == null && link != RETURN_ADDRESS)) {
      mayGoAnywhere = true;
      note(Obstacle.Kind.UNKNOWN_CALL, instruction);
    }
    function.frame().hasCalls = true;
    return true;
  }

  /** Blames the last instruction before any padding, unless that need not come back. */
  private void runOff(Run run, @Nullable Routine next) {
    int index = run.instructions.size() - 1;
    while (index > 0 && isPadding(run.instructions.get(index))) {
      index--;
    }
    MachineInstruction last = run.instructions.get(index);
    if (last.is(Op.S_TRAP) || last.is(Op.S_SETHALT) || last.has(Trait.CALL)) {
      return;
    }
    boolean intoFunction = next != null && next.kind() == Routine.Kind.FUNCTION;
    boolean isHeading = next != null && routine.kind() == Routine.Kind.FRAGMENT;
    note(
        intoFunction || isHeading ? Obstacle.Kind.RUNS_INTO_FUNCTION : Obstacle.Kind.RUNS_OFF,
        last);
  }

  private boolean isPadding(MachineInstruction instruction) {
    int offset = lifted.offset(instruction);
    return code.hasSource()
        ? code.isFrom(SourceMap.Kind.PADDING, offset)
        : code.word(offset) == Code.S_NOP_0;
  }

  private void leadTo(MachineInstruction from, Spot to) {
    edges.add(new Edge(from, to, banks, indexing));
  }

  private void note(Obstacle.Kind kind, MachineInstruction instruction) {
    lifted.obstacles.add(new Obstacle(kind, instruction));
  }
}
