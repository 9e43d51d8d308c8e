package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.Bundles;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.RegisterSet;
import dev.wavesmith.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bundles each run of like memory instructions, so that the scheduler keeps it together. */
public final class BundleClauses implements FunctionPass {

  public static final PassInfo INFO = PassInfo.of("si-post-ra-bundler", BundleClauses::new);

  private static final List<Trait> KINDS =
      List.of(
          Trait.MUBUF,
          Trait.MTBUF,
          Trait.SMEM,
          Trait.DS,
          Trait.FLAT,
          Trait.MIMG,
          Trait.VIMAGE,
          Trait.VSAMPLE);

  @Override
  public void run(MachineFunction function, PassContext context) {
    if (!context.optimizes(function)) {
      return;
    }
    boolean mayNameGroups =
        function.contents().mayHave(Op.SCHED_GROUP_BARRIER)
            || function.contents().mayHave(Op.IGLP_OPT);
    boolean sorts = context.dialect().has(Dialect.Switch.CLAUSE_LOADS_BY_FIRST_USE);
    for (MachineBlock block : function.blocks()) {
      MachineInstruction at = mayNameGroups && namesItsOwnGroups(block) ? null : block.first();
      while (at != null) {
        List<MachineInstruction> clause = kind(at) == null ? List.of() : clauseFrom(at);
        if (clause.size() > 1) {
          removeKillsAfter(clause);
          clause = sorts ? ClauseOrder.sort(clause) : clause;
          at = Bundles.bundle(clause.get(0), clause.get(clause.size() - 1));
        }
        at = at.nextOutsideBundle();
      }
    }
  }

  private static boolean namesItsOwnGroups(MachineBlock block) {
    for (MachineInstruction at = block.first(); at != null; at = at.next()) {
      if (Pipelines.isRequest(at)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Trait kind(MachineInstruction instruction) {
    if ((instruction.has(Trait.LOAD) || instruction.has(Trait.STORE)) && !instruction.isBundled()) {
      for (Trait kind : KINDS) {
        if (instruction.has(kind)) {
          return kind;
        }
      }
    }
    return null;
  }

  /** The members of a clause, with the instructions between them that give no code. */
  private static List<MachineInstruction> clauseFrom(MachineInstruction first) {
    List<MachineInstruction> clause = new ArrayList<>();
    RegisterSet loaded = new RegisterSet();
    int length = 0;
    for (MachineInstruction at = first; at != null; at = at.next()) {
      boolean joins =
          kind(at) == kind(first)
              && at.has(Trait.LOAD) == first.has(Trait.LOAD)
              && at.has(Trait.STORE) == first.has(Trait.STORE)
              && !touches(at, loaded);
      if (!joins && (!at.has(Trait.META) || at.is(Op.SCHED_BARRIER))) {
        break;
      }
      clause.add(at);
      if (joins) {
        length = clause.size();
        if (at.defCount() > 0) {
          loaded.add(at.operand(0).physical());
        }
      }
    }
    return clause.subList(0, length);
  }

  private static boolean touches(MachineInstruction instruction, RegisterSet units) {
    for (int i = instruction.explicitOperandCount() - 1; i >= 0; i--) {
      if (units.hasPartOf(instruction.operand(i).physical())) {
        return true;
      }
    }
    return false;
  }

  /** A KILL of the clause's sources kept the allocator from reusing them, and has done its job. */
  private static void removeKillsAfter(List<MachineInstruction> clause) {
    RegisterSet sources = new RegisterSet();
    for (MachineInstruction member : clause) {
      sources.addReads(member);
    }
    MachineInstruction last = clause.get(clause.size() - 1);
    for (MachineInstruction kill = last.next();
        kill != null && kill.is(Op.KILL);
        kill = last.next()) {
      RegisterSet others = new RegisterSet();
      others.addReads(kill);
      others.removeAll(sources);
      if (!others.isEmpty()) {
        return;
      }
      kill.remove();
    }
  }
}
