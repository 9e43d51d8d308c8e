package dev.wavesmith.codegen.legalize.artifact;

import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_CONCAT_VECTORS;
import static dev.wavesmith.isa.opcode.Op.G_EXTRACT;
import static dev.wavesmith.isa.opcode.Op.G_MERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Workspace;
import dev.wavesmith.codegen.legalize.rule.RuleBook;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;
import java.util.Objects;

/**
 * Cancels the artifacts of one function. Each combine looks from an instruction up to its sources,
 * so whenever a value gets a new definition, its readers are given another try.
 */
public final class ArtifactCombiner {
  private final Workspace workspace;
  private final Combination c;
  private final CastCombines casts;
  private final SplitCombines splits;
  private final MergeCombines merges;

  public ArtifactCombiner(Workspace workspace, RuleBook rules) {
    this.workspace = workspace;
    c = new Combination(new Builder(workspace), rules);
    casts = new CastCombines(c);
    splits = new SplitCombines(c);
    merges = new MergeCombines(c);
  }

  /** Tries to get rid of an artifact, and tells whether it is gone or has been simplified. */
  public boolean combine(MachineInstruction artifact) {
    workspace.begin(artifact);
    VirtualRegister source = Values.lastSource(artifact);
    boolean combined =
        switch (artifact.opcode().id()) {
          case G_ANYEXT, G_ZEXT, G_SEXT, G_TRUNC -> casts.combine(artifact);
          case G_UNMERGE_VALUES -> splits.combineUnmerge(artifact);
          case G_EXTRACT -> splits.combineExtract(artifact);
          case G_MERGE_VALUES, G_BUILD_VECTOR, G_CONCAT_VECTORS -> {
            if (isTakenApart(artifact.reg(0))) {
              c.updated.add(artifact.reg(0));
            }
            yield merges.combine(artifact);
          }
          default -> false;
        };
    if (!combined && artifact.is(G_TRUNC)) {
      c.updated.add(artifact.reg(0));
    }
    boolean stays = workspace.isEdited();
    if (stays) {
      c.b.revisit(artifact);
    }
    revisitReaders();
    if (stays) {
      workspace.eraseIfDead(Objects.requireNonNull(Values.definition(source)));
    } else if (combined && c.leavesCopies) {
      c.b.erase(artifact);
      eraseSpentSource(source);
    } else if (combined) {
      c.b.eraseWithSources(artifact);
    }
    return combined;
  }

  /** Erases what an artifact was combined with, and the casts between, but not their sources. */
  private void eraseSpentSource(VirtualRegister source) {
    MachineInstruction def = Values.definition(source);
    while (def != null
        && workspace.eraseIfDead(def)
        && (Values.passesOn(def) || SplitCombines.isCast(def))) {
      def = Values.definition(def.reg(1));
    }
  }

  private static boolean isTakenApart(VirtualRegister value) {
    for (Operand use = value.firstUse(); use != null; use = use.nextInChain()) {
      if (use.instruction().is(G_UNMERGE_VALUES) || use.instruction().is(G_TRUNC)) {
        return true;
      }
    }
    return false;
  }

  private void revisitReaders() {
    c.effort += Combination.READERS_PER_COMBINE;
    while (!c.updated.isEmpty()) {
      VirtualRegister value = c.updated.remove(c.updated.size() - 1);
      for (Operand use = value.firstUse(); use != null && c.effort > 0; use = use.nextInChain()) {
        c.effort--;
        MachineInstruction reader = use.instruction();
        switch (reader.opcode().id()) {
          case G_ANYEXT, G_ZEXT, G_SEXT, G_TRUNC, G_UNMERGE_VALUES, G_EXTRACT, G_BUILD_VECTOR ->
              c.b.revisit(reader);
          default -> {
            if (Values.passesOn(reader) && reader.operand(0).virtual() != null) {
              c.updated.add(reader.reg(0));
            }
          }
        }
      }
    }
  }
}
