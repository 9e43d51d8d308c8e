package dev.wavesmith.codegen.legalize.build;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT;
import static dev.wavesmith.isa.opcode.Op.G_FCONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_INSERT;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.InstructionExtras;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One function while it is being legalized. Every change goes through here, so that the lists of
 * instructions to visit, the table of reusable instructions and their order stay up to date.
 */
public final class Workspace {
  public static final PassFlag<Boolean> INSERTS_ARE_ARTIFACTS =
      PassFlag.ofSwitch(
          "allow-ginsert-as-artifact", true, "Let the combiner see G_INSERT before the rules do");

  public static final PassFlag<Boolean> REUSE =
      PassFlag.ofSwitch(
          "enable-cse-in-legalizer",
          true,
          "Fold constants and reuse equal instructions while legalizing");

  /** The instructions that the rules have yet to see. */
  public final Worklist operations = new Worklist();

  /** The extensions, merges and splits that the combiner has yet to see. */
  public final Worklist artifacts = new Worklist();

  final MachineFunction function;
  final PassContext context;
  final Reuse reuse;
  final boolean reuses;
  private final boolean insertsAreArtifacts;
  private final Order order;
  private final Map<MachineBlock, MachineInstruction> lastPhis = new HashMap<>();
  private final Worklist maybeDead = new Worklist();

  MachineBlock block;

  /** New instructions go before this one, or for null at the end of the block. */
  @Nullable MachineInstruction position;

  private @Nullable Span span;
  private @Nullable Metadata location;
  private @Nullable MachineInstruction subject;
  private short[] generations;
  private Outcome outcome = Outcome.UNTOUCHED;

  /** What an action has done about its instruction. Later constants override earlier ones. */
  enum Outcome {
    UNTOUCHED,
    REPLACED,
    EDITED,
    SETTLED
  }

  public Workspace(MachineFunction function, PassContext context) {
    this.function = function;
    this.context = context;
    reuse = new Reuse(function, context.optimizationLevel() == 0);
    reuses = context.get(REUSE);
    insertsAreArtifacts = context.get(INSERTS_ARE_ARTIFACTS);
    order = new Order(function);
    block = function.entry();
    generations = new short[function.instructionIdLimit() * 2];
  }

  /** Whether the instruction only regroups bits, and so may cancel against its neighbours. */
  public boolean isArtifact(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case G_TRUNC,
          G_ZEXT,
          G_SEXT,
          G_ANYEXT,
          G_MERGE_VALUES,
          G_UNMERGE_VALUES,
          G_CONCAT_VECTORS,
          G_BUILD_VECTOR,
          G_EXTRACT ->
          true;
      case G_INSERT -> insertsAreArtifacts;
      default -> false;
    };
  }

  /** Has an instruction visited, if it is one of the generic ones that all targets share. */
  public void enqueue(MachineInstruction instruction) {
    if (isArtifact(instruction)) {
      artifacts.add(instruction);
    } else if (Op.G_ADD <= instruction.opcode().id() && instruction.opcode().id() <= Op.G_UBFX) {
      operations.add(instruction);
    }
  }

  /**
   * Starts to rewrite an instruction: what is built goes before it and has its place in the source.
   */
  public void begin(MachineInstruction instruction) {
    subject = instruction;
    outcome = Outcome.UNTOUCHED;
    block = instruction.block();
    position = instruction;
    span = instruction.span();
    location = instruction.debugLocation();
  }

  /**
   * Ends the rewriting of an instruction: it is visited again if it was edited, and erased if
   * something was built in its place.
   *
   * @return whether anything has happened
   */
  public boolean finish(MachineInstruction instruction) {
    if (!instruction.isPlaced()) {
      return true;
    }
    switch (outcome) {
      case UNTOUCHED -> {}
      case REPLACED -> erase(instruction);
      case EDITED -> changed(instruction);
      case SETTLED -> reuse.note(instruction);
    }
    return outcome != Outcome.UNTOUCHED;
  }

  /** Whether the instruction being rewritten has been changed in place. */
  public boolean isEdited() {
    return outcome == Outcome.EDITED;
  }

  /** How many rules have been applied on the way from the input to an instruction. */
  public int generation(MachineInstruction instruction) {
    return generations[instruction.id()];
  }

  /** Counts a rule that is applied to an instruction. */
  public void age(MachineInstruction instruction) {
    generations[instruction.id()]++;
  }

  void record(MachineInstruction instruction, Outcome news) {
    reuse.forget(instruction);
    if (instruction == subject) {
      outcome = news.compareTo(outcome) > 0 ? news : outcome;
    } else if (news == Outcome.EDITED) {
      changed(instruction);
    }
  }

  void changed(MachineInstruction instruction) {
    reuse.note(instruction);
    enqueue(instruction);
  }

  void insert(MachineInstruction instruction) {
    instruction.setSpan(span);
    instruction.setDebugLocation(
        instruction.is(G_CONSTANT) || instruction.is(G_FCONSTANT) ? null : location);
    block.insertBefore(position, instruction);
    InstructionExtras extras = subject == null ? null : subject.extras();
    if (extras != null) {
      instruction.editExtras().pcSections = extras.pcSections;
      instruction.editExtras().mmra = extras.mmra;
    }
    order.place(instruction);
    if (instruction.id() >= generations.length) {
      generations = Arrays.copyOf(generations, instruction.id() * 2);
    }
    generations[instruction.id()] = subject == null ? 0 : generations[subject.id()];
    enqueue(instruction);
    outcome = outcome == Outcome.UNTOUCHED ? Outcome.REPLACED : outcome;
  }

  /** The last of the phis that a block starts with, given any of them. */
  MachineInstruction lastPhi(MachineInstruction phi) {
    MachineInstruction last = lastPhis.getOrDefault(phi.block(), phi);
    for (MachineInstruction at = last.isPlaced() ? last : phi;
        at != null && at.isPhi();
        at = at.next()) {
      last = at;
    }
    lastPhis.put(phi.block(), last);
    return last;
  }

  /** Makes the results of an instruction of this block available where the next one is built. */
  void makeAvailable(MachineInstruction existing) {
    if (existing == position) {
      position = existing.next();
    } else if (position != null && order.isBefore(position, existing)) {
      block.moveBefore(position, existing);
      order.place(existing);
      if (existing.debugLocation() != location) {
        existing.setDebugLocation(null);
      }
    }
  }

  void splitAfter(MachineInstruction last) {
    MachineBlock head = last.block();
    MachineBlock tail = function.newBlockAfter(head);
    tail.irBlock = head.irBlock;
    for (MachineInstruction moved = last.next(); moved != null; moved = last.next()) {
      reuse.forget(moved);
      moved.remove();
      tail.append(moved);
      order.place(moved);
      reuse.note(moved);
    }
    tail.takeSuccessorsOf(head);
    head.addSuccessor(tail);
  }

  void erase(MachineInstruction instruction) {
    if (instruction == position) {
      position = instruction.next();
    }
    operations.remove(instruction);
    artifacts.remove(instruction);
    reuse.forget(instruction);
    instruction.remove();
  }

  /** Erases an instruction {@linkplain #eraseWithSources with its sources} if it is not needed. */
  public boolean eraseIfDead(MachineInstruction instruction) {
    boolean dead = Values.isDead(instruction);
    if (dead && context.dialect().has(Dialect.Switch.ARTIFACTS_LEAVE_COPIES)) {
      erase(instruction);
    } else if (dead) {
      eraseWithSources(instruction);
    }
    return dead;
  }

  /** Erases an instruction, and then all that only it has kept alive. */
  public void eraseWithSources(MachineInstruction instruction) {
    release(instruction);
    for (MachineInstruction source = maybeDead.pop(); source != null; source = maybeDead.pop()) {
      if (Values.isDead(source)) {
        release(source);
      }
    }
  }

  private void release(MachineInstruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      VirtualRegister source =
          instruction.operand(i).isUse() ? instruction.operand(i).virtual() : null;
      MachineInstruction definition = source == null ? null : Values.definition(source);
      if (definition != null) {
        maybeDead.add(definition);
      }
    }
    maybeDead.remove(instruction);
    erase(instruction);
  }
}
