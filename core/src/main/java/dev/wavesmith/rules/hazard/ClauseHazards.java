package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.symbolic.BitField;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What must not be in an {@code s_clause}. A clause only saves time, so the cure is to drop it. */
final class ClauseHazards {
  private static final BitField LENGTH_MINUS_ONE = new BitField(0, 6);

  /** A clause holds instructions of one sort. */
  private enum Sort {
    VALU,
    SCALAR_MEMORY,
    LDS,
    FLAT,
    VECTOR_MEMORY,
    /** May stand in any clause, but not first. */
    FILLER,
    OTHER
  }

  static final List<Hazard> ALL =
      List.of(
          rule(
              "nsa-in-clause",
              Chips.NSA_CLAUSE_BUG,
              Standing.MISSED_BY_LLVM,
              Reference.MESA_ACO,
              "A clause must not hold an image instruction with scattered addresses.",
              clause -> members(clause).stream().anyMatch(Kind.NSA_IMAGE::has)),
          rule(
              "mixed-clause",
              Chips.RDNA3_AND_4,
              Standing.MISSED_BY_LLVM,
              Reference.manual("RDNA3", "section 5.2"),
              "A clause must hold instructions of one sort, and no SALU, branch or wait.",
              ClauseHazards::isMixed),
          rule(
              "long-clause",
              Chips.RDNA3_AND_4,
              Standing.REPORTED,
              Reference.llvmPullRequest(81287),
              "A clause of more than 32 instructions can hang the GPU.",
              clause -> length(clause) > clause.function().target().longestClause()));

  private ClauseHazards() {}

  /** Hands over the first finding of each clause. */
  static void scan(Search search, Consumer<Finding> receiver) {
    List<Hazard> rules = ALL.stream().filter(rule -> rule.isOn(search.function.target())).toList();
    if (rules.isEmpty()) {
      return;
    }
    for (MachineBlock block : search.function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; at.is(Op.S_CLAUSE) && i < rules.size() && search.found.isEmpty(); i++) {
          rules.get(i).find(at, search);
        }
        if (!search.found.isEmpty()) {
          receiver.accept(search.found.remove(0));
        }
      }
    }
  }

  private static Hazard rule(
      String name,
      Chips chips,
      Standing standing,
      Reference source,
      String description,
      Predicate<MachineInstruction> isFaulty) {
    return GuardHazard.alone(
        new Hazard.Heading(name, chips, standing, List.of(source), description),
        Kind.CLAUSE,
        isFaulty,
        StatementCure.NOP_INSTEAD);
  }

  private static int length(MachineInstruction clause) {
    return LENGTH_MINUS_ONE.get(clause.operand(0).immediate()) + 1;
  }

  /** The instructions that the clause takes in, as far as they are in its block. */
  private static List<MachineInstruction> members(MachineInstruction clause) {
    List<MachineInstruction> members = new ArrayList<>();
    int length = length(clause);
    for (MachineInstruction at = clause.next();
        at != null && members.size() < length && !at.isInlineAssembly();
        at = at.next()) {
      if (Clock.takesTime(at)) {
        members.add(at);
      }
    }
    return members;
  }

  private static boolean isMixed(MachineInstruction clause) {
    Sort first = null;
    for (MachineInstruction member : members(clause)) {
      Sort sort = sortOf(member);
      if (member.is(Op.S_TRAP)) {
        return false; // It ends the clause.
      } else if (sort == Sort.OTHER
          || (first == null ? sort == Sort.FILLER : sort != first && sort != Sort.FILLER)) {
        return true;
      }
      first = first == null ? sort : first;
    }
    return false;
  }

  private static Sort sortOf(MachineInstruction member) {
    if (Kind.VMEM.has(member)) {
      return MemoryAccess.isGenericFlat(member) ? Sort.FLAT : Sort.VECTOR_MEMORY;
    } else if (member.has(Trait.DS)) {
      return Sort.LDS;
    } else if (member.has(Trait.SMEM)) {
      return Sort.SCALAR_MEMORY;
    } else if (member.has(Trait.VALU) && !member.has(Trait.LDSDIR)) {
      return Sort.VALU;
    }
    boolean fills = member.is(Op.S_NOP) || member.is(Op.S_SLEEP) || member.is(Op.S_DELAY_ALU);
    return fills ? Sort.FILLER : Sort.OTHER;
  }
}
