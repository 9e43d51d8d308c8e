package dev.wavesmith.codegen.legalize;

import dev.wavesmith.codegen.legalize.artifact.ArtifactCombiner;
import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.build.Workspace;
import dev.wavesmith.codegen.legalize.rule.Query;
import dev.wavesmith.codegen.legalize.rule.Rule;
import dev.wavesmith.codegen.legalize.rule.RuleBook;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.codegen.legalize.rule.Step;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Legalizes one function, in rounds. The rules first see each waiting operation, last first, and
 * what they build waits in turn. Then the combiner sees the artifacts that the rules left between
 * operations; those that it cannot cancel are operations of the next round.
 */
final class Legalization {
  /** Far more rules than any instruction needs, one applied to the outcome of another. */
  private static final int MAX_GENERATIONS = 500;

  /** How many instructions may be built: in any function, and for each that it had. */
  private static final long MAX_BUILT = 2_000_000;

  private static final long MAX_BUILT_EACH = 2_000;

  /**
   * How many the combiner may build in one round. It goes on for ever if artifacts form a circle.
   */
  private static final long MAX_COMBINED = 10_000;

  private static final long MAX_COMBINED_EACH = 100;

  private final MachineFunction function;
  private final RuleBook rules;
  private final Workspace workspace;
  private final Builder builder;
  private final ArtifactCombiner combiner;
  private final long instructionLimit;

  Legalization(MachineFunction function, PassContext context, RuleBook rules) {
    this.function = function;
    this.rules = rules;
    workspace = new Workspace(function, context);
    builder = new Builder(workspace);
    combiner = new ArtifactCombiner(workspace, rules);
    instructionLimit = MAX_BUILT + MAX_BUILT_EACH * function.instructionIdLimit();
    for (MachineBlock block : function.analysis(ControlFlow.ORDER).blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        workspace.enqueue(at);
      }
    }
  }

  /** Gives the instruction that cannot be legalized, or null if all is legal now. */
  @Nullable MachineInstruction run() {
    MachineInstruction onNothing = findOperationOnNoBits();
    if (onNothing != null) {
      return onNothing;
    }
    List<MachineInstruction> stuck = new ArrayList<>();
    do {
      for (MachineInstruction mi = workspace.operations.pop();
          mi != null;
          mi = workspace.operations.pop()) {
        if (!workspace.eraseIfDead(mi) && !applyRule(mi)) {
          if (!workspace.isArtifact(mi)) {
            return mi;
          }
          stuck.add(mi);
        }
      }
      // An illegal artifact may yet cancel against a new one.
      if (!stuck.isEmpty() && workspace.artifacts.isEmpty()) {
        return firstPlaced(stuck);
      }
      while (!stuck.isEmpty()) {
        MachineInstruction artifact = stuck.remove(stuck.size() - 1);
        if (artifact.isPlaced()) {
          workspace.artifacts.add(artifact);
        }
      }
      combineArtifacts();
    } while (!workspace.operations.isEmpty());
    return null;
  }

  /** The type s0 is for the tokens of convergence control, and no rule can compute with it. */
  private @Nullable MachineInstruction findOperationOnNoBits() {
    for (VirtualRegister register : function.virtualRegisters()) {
      LowLevelType type = register.type();
      if (type != null && type.bits() == 0) {
        for (Operand at = register.firstOperand(); at != null; at = at.nextInChain()) {
          if (!at.isImplicit() && at.instruction().has(Trait.GENERIC)) {
            return at.instruction();
          }
        }
      }
    }
    return null;
  }

  private static @Nullable MachineInstruction firstPlaced(List<MachineInstruction> instructions) {
    for (MachineInstruction instruction : instructions) {
      if (instruction.isPlaced()) {
        return instruction;
      }
    }
    return null;
  }

  private void combineArtifacts() {
    long limit = MAX_COMBINED + MAX_COMBINED_EACH * function.instructionIdLimit();
    for (MachineInstruction mi = workspace.artifacts.pop();
        mi != null;
        mi = workspace.artifacts.pop()) {
      checkBounds(mi);
      if (function.instructionIdLimit() > limit) {
        throw refusal(mi, "the combiner goes round in circles with");
      }
      if (!workspace.eraseIfDead(mi) && !combiner.combine(mi)) {
        workspace.operations.add(mi);
      }
    }
  }

  /** Takes one step with an instruction, and tells whether there was one to take. */
  private boolean applyRule(MachineInstruction mi) {
    try {
      Query query = Query.of(builder, mi);
      RuleSet family = rules.rulesFor(query.opcode());
      Rule rule = family.decide(query);
      if (rule.step() != Step.LEGAL) {
        workspace.age(mi);
        checkBounds(mi);
        workspace.begin(mi);
        family.apply(rule, query, builder, mi);
        if (!workspace.finish(mi) && rule.step() != Step.CUSTOM) {
          throw refusal(mi, "a rule makes no progress with");
        }
      }
      return true;
    } catch (Unsupported illegal) {
      return false;
    }
  }

  private void checkBounds(MachineInstruction mi) {
    if (workspace.generation(mi) > MAX_GENERATIONS) {
      throw refusal(mi, "the rules go round in circles with");
    }
    if (function.instructionIdLimit() > instructionLimit) {
      throw refusal(mi, "more than " + instructionLimit + " instructions are needed, at");
    }
  }

  private static InputError refusal(MachineInstruction mi, String why) {
    return new InputError(
        Diagnostic.error(
            mi.span(),
            "unable to legalize function "
                + mi.function().name()
                + ": "
                + why
                + " "
                + MirPrinter.instruction(mi)));
  }
}
