package dev.wavesmith.codegen.legalize.build;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT;
import static dev.wavesmith.isa.opcode.Op.G_INSERT;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.Values;
import dev.wavesmith.machine.build.Editor;
import dev.wavesmith.machine.build.Observer;
import dev.wavesmith.machine.build.Sharing;
import dev.wavesmith.machine.build.Worklist;
import dev.wavesmith.source.Dialect;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the legalizer has yet to do in one function. It observes each change, and so keeps its lists
 * of instructions to visit up to date.
 */
public final class Workspace implements Observer {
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

  final PassContext context;
  final Editor editor;
  private final boolean insertsAreArtifacts;
  private final Map<MachineBlock, MachineInstruction> lastPhis = new HashMap<>();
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
    this.context = context;
    Sharing sharing = context.optimizationLevel() == 0 ? Sharing.CONSTANTS : Sharing.EVERYTHING;
    editor = new Editor(function, context.get(REUSE) ? sharing : Sharing.NOTHING, this);
    insertsAreArtifacts = context.get(INSERTS_ARE_ARTIFACTS);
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
    editor.rewrite(instruction);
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
      case REPLACED -> editor.erase(instruction);
      case EDITED -> editor.changed(instruction);
      case SETTLED -> editor.offer(instruction);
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
    editor.withhold(instruction);
    if (instruction == subject) {
      outcome = news.compareTo(outcome) > 0 ? news : outcome;
    } else if (news == Outcome.EDITED) {
      editor.changed(instruction);
    }
  }

  @Override
  public void inserted(MachineInstruction instruction) {
    if (instruction.id() >= generations.length) {
      generations = Arrays.copyOf(generations, instruction.id() * 2);
    }
    generations[instruction.id()] = subject == null ? 0 : generations[subject.id()];
    enqueue(instruction);
    outcome = outcome == Outcome.UNTOUCHED ? Outcome.REPLACED : outcome;
  }

  @Override
  public void changed(MachineInstruction instruction) {
    enqueue(instruction);
  }

  @Override
  public void erasing(MachineInstruction instruction) {
    operations.remove(instruction);
    artifacts.remove(instruction);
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

  /** Erases an instruction with its sources if it is not needed. */
  public boolean eraseIfDead(MachineInstruction instruction) {
    boolean dead = Values.isDead(instruction);
    if (dead && context.dialect().has(Dialect.Switch.ARTIFACTS_LEAVE_COPIES)) {
      editor.erase(instruction);
    } else if (dead) {
      editor.eraseWithSources(instruction);
    }
    return dead;
  }
}
