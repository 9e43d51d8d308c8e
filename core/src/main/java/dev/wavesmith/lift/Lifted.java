package dev.wavesmith.lift;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Code as a machine function: that of one routine, or all that a {@link Group} reaches. A
 * subroutine is there once for each call and a called function twice, so instructions may share a
 * place.
 */
public final class Lifted {
  private final Program program;
  private final Group group;
  private final Routine routine;
  private final MachineFunction function;
  final List<Obstacle> obstacles = new ArrayList<>();

  final List<Link> links = new ArrayList<>();

  /** The jumps that may return to a caller. */
  final List<MachineInstruction> exits = new ArrayList<>();

  /** The instructions in subroutines that were copied. */
  final Set<Address> copied = new HashSet<>();

  final Indexing indexing = new Indexing();
  boolean hasUnknownWords;

  // By the id of an instruction.
  final BitSet guessed = new BitSet();

  /** The routine that holds the instructions from an id on. */
  private final NavigableMap<Integer, Routine> hosts = new TreeMap<>();

  /** One more than the offset, so that zero is none. */
  private int[] offsets = new int[256];

  private byte[] sizes = new byte[256];

  Lifted(Program program, Group group, MachineFunction function) {
    this.program = program;
    this.group = group;
    routine = group.routines().get(0);
    this.function = function;
  }

  public Program program() {
    return program;
  }

  /** The routines from which it was lifted. */
  public Group group() {
    return group;
  }

  /** The routine, or the first of the group. */
  public Routine routine() {
    return routine;
  }

  /** The function, which has no blocks if the routine is nothing but data or padding. */
  public MachineFunction function() {
    return function;
  }

  public List<Obstacle> obstacles() {
    return Collections.unmodifiableList(obstacles);
  }

  /** The ways into the code of other routines, and the calls of the routine itself. */
  public List<Link> links() {
    return Collections.unmodifiableList(links);
  }

  public boolean hasUnknownWords() {
    return hasUnknownWords;
  }

  /** The routine in whose range an instruction of the input lies. */
  public Routine hostOf(MachineInstruction instruction) {
    Map.Entry<Integer, Routine> host = hosts.floorEntry(instruction.id());
    return host == null ? routine : host.getValue();
  }

  Address address(MachineInstruction instruction) {
    return new Address(hostOf(instruction).code(), offset(instruction));
  }

  /** An instruction's offset in its section; -1 if the input does not have it. */
  public int offset(MachineInstruction instruction) {
    return instruction.id() < offsets.length ? offsets[instruction.id()] - 1 : -1;
  }

  /** An instruction's size in bytes; 0 if the input does not have it. */
  public int size(MachineInstruction instruction) {
    return instruction.id() < sizes.length ? sizes[instruction.id()] : 0;
  }

  /** Whether no known path leads to the instruction, so that it may be data. */
  public boolean isGuessed(MachineInstruction instruction) {
    return guessed.get(instruction.id());
  }

  /** Whether the instruction names a register in an operand to which an index is added. */
  public boolean isIndexed(MachineInstruction instruction, PhysicalRegister register) {
    return indexing.isIndexed(instruction, register);
  }

  /** Whether the instruction is in the input, and in the function just once. */
  public boolean isOnlyCopy(MachineInstruction instruction) {
    return offset(instruction) >= 0 && (copied.isEmpty() || !copied.contains(address(instruction)));
  }

  /** Whether every instruction, path and register of the routine is known. */
  public boolean isFullyKnown() {
    return obstacles.isEmpty() && !function.blocks().isEmpty();
  }

  /** Says that the instructions which are made next belong to a run. */
  void enter(Run run) {
    if (!run.host.equals(routine) || !hosts.isEmpty()) {
      hosts.put(function.instructionIdLimit(), run.host);
    }
  }

  void locate(MachineInstruction instruction, int offset, int size) {
    int id = instruction.id();
    if (id >= offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * id);
      sizes = Arrays.copyOf(sizes, 2 * id);
    }
    offsets[id] = offset + 1;
    sizes[id] = (byte) size;
  }

  /** The place of an instruction, or null if the input does not have it. */
  public @Nullable Place place(MachineInstruction instruction) {
    int offset = offset(instruction);
    return offset < 0
        ? null
        : Place.of(program.name(), hostOf(instruction), offset, size(instruction));
  }
}
