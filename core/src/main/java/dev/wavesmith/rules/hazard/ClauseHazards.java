package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.BitField;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** What must not be in an {@code s_clause}. A clause only saves time, so the cure is to drop it. */
final class ClauseHazards {
  private static final BitField LENGTH_MINUS_ONE = new BitField(0, 6);
  private static final int SHORTEST = 2;

  /** A clause holds instructions of one sort. */
  private enum Sort {
    VALU,
    SCALAR_MEMORY,
    LDS,
    FLAT,
    VECTOR_MEMORY,
    /** Only gfx11 tells this and the next two from other vector memory. */
    IMAGE,
    SAMPLER,
    BVH,
    /** May stand in any clause, but not first. */
    FILLER,
    FORBIDDEN
  }

  private enum Direction {
    LOAD,
    STORE,
    ATOMIC
  }

  static final List<Hazard> ALL =
      List.of(
          rule(
              "nsa-in-clause",
              Chips.NSA_CLAUSE_BUG,
              Standing.MISSED_BY_LLVM,
              "A clause must not hold an image instruction with scattered addresses.",
              clause -> members(clause).stream().anyMatch(Kind.NSA_IMAGE::has),
              Reference.MESA_ACO),
          rule(
              "mixed-clause",
              Chips.FROM_RDNA2,
              Standing.MISSED_BY_LLVM,
              "A clause must hold instructions of one sort, and no SALU, branch, export, GDS or"
                  + " tensor instruction.",
              ClauseHazards::isMixed,
              Reference.manual("RDNA2", "section 4.1.1"),
              Reference.manual("RDNA3", "section 5.2"),
              Reference.manual("RDNA4", "s_clause"),
              Reference.manual("CDNA5", "s_clause")),
          rule(
              "loads-and-stores-in-clause",
              Chips.RDNA3_AND_4,
              Standing.MISSED_BY_LLVM,
              "A clause of vector memory must hold only loads, only stores or only atomics.",
              clause -> accessesDiffer(clause, ClauseHazards::directionOf),
              Reference.manual("RDNA3", "section 5.2"),
              Reference.manual("RDNA4", "section 5.3")),
          rule(
              "loads-and-atomics-in-clause",
              Chips.RDNA2,
              Standing.REPORTED,
              "A clause of vector memory must hold only loads, only stores or only atomics. LLVM"
                  + " joins loads and atomics.",
              clause -> accessesDiffer(clause, ClauseHazards::directionOf),
              Reference.manual("RDNA2", "s_clause")),
          rule(
              "scopes-in-clause",
              Chips.CLAUSE_SCOPE_BUG,
              Standing.MISSED_BY_LLVM,
              "The vector memory instructions of a clause must all have one scope.",
              clause -> accessesDiffer(clause, ClauseHazards::scopeOf),
              Reference.llvmPullRequest(218788)),
          rule(
              "scaled-wmma-ends-clause",
              Chips.GFX1250,
              Standing.MISSED_BY_LLVM,
              "A clause must not end with a WMMA that has scales, which counts as two"
                  + " instructions.",
              ClauseHazards::endsWithScaledWmma,
              Reference.manual("CDNA5", "section 7.12.6")),
          rule(
              "clause-length",
              Chips.FROM_GFX10,
              Standing.REPORTED,
              "A clause must have 2 to 63 instructions. On gfx11 and gfx12.0 one of more than 32"
                  + " can hang the GPU.",
              clause ->
                  length(clause) < SHORTEST || length(clause) > targetOf(clause).longestClause(),
              Reference.manual("RDNA1", "s_clause"),
              Reference.llvmPullRequest(81287)));

  private ClauseHazards() {}

  /** Hands over the first finding of each clause. */
  static void scan(Search search, Consumer<Finding> receiver) {
    List<Hazard> rules = ALL.stream().filter(rule -> rule.isOn(search.function.target())).toList();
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
      String description,
      Predicate<MachineInstruction> isFaulty,
      Reference... sources) {
    return GuardHazard.alone(
        new Hazard.Heading(name, chips, standing, List.of(sources), description),
        Kind.CLAUSE,
        isFaulty,
        StatementCure.NOP_INSTEAD);
  }

  private static Target targetOf(MachineInstruction instruction) {
    return instruction.function().target();
  }

  private static int length(MachineInstruction clause) {
    return LENGTH_MINUS_ONE.get(clause.operand(0).immediate()) + 1;
  }

  /** The instructions that the clause takes in, as far as they are in its block. A trap ends it. */
  private static List<MachineInstruction> members(MachineInstruction clause) {
    List<MachineInstruction> members = new ArrayList<>();
    int left = length(clause);
    for (MachineInstruction at = clause.next();
        at != null && left > 0 && !at.isInlineAssembly() && !at.is(Op.S_TRAP);
        at = at.next()) {
      if (Clock.takesTime(at)) {
        members.add(at);
        left -= slots(at);
      }
    }
    return members;
  }

  private static int slots(MachineInstruction member) {
    return member.has(Trait.WMMA) && member.opcode().name().startsWith("V_WMMA_SCALE") ? 2 : 1;
  }

  private static boolean endsWithScaledWmma(MachineInstruction clause) {
    List<MachineInstruction> members = members(clause);
    return members.stream().mapToInt(ClauseHazards::slots).sum() >= length(clause)
        && slots(members.get(members.size() - 1)) > 1;
  }

  private static boolean isMixed(MachineInstruction clause) {
    List<MachineInstruction> members = members(clause);
    if (members.isEmpty()) {
      return false;
    }
    Sort first = sortOf(members.get(0));
    if (first == Sort.FILLER || first == Sort.FORBIDDEN) {
      return true;
    }
    for (MachineInstruction member : members) {
      Sort sort = sortOf(member);
      if ((sort != first && sort != Sort.FILLER)
          || (first == Sort.VALU && member.is(Op.S_DELAY_ALU))) {
        return true;
      }
    }
    return false;
  }

  private static boolean accessesDiffer(
      MachineInstruction clause, Function<MachineInstruction, Object> property) {
    return members(clause).stream().filter(Kind.VMEM::has).map(property).distinct().count() > 1;
  }

  private static Direction directionOf(MachineInstruction access) {
    if (!access.has(Trait.STORE)) {
      return Direction.LOAD;
    }
    return access.has(Trait.LOAD) ? Direction.ATOMIC : Direction.STORE;
  }

  private static long scopeOf(MachineInstruction access) {
    return access.immediateOr(OperandName.CPOL, 0) & CachePolicy.SCOPE;
  }

  private static Sort sortOf(MachineInstruction member) {
    if (isForbidden(member)) {
      return Sort.FORBIDDEN;
    } else if (member.has(Trait.MIMG) && Chips.GFX11.includes(targetOf(member))) {
      return switch (MemoryAccess.path(member)) {
        case PLAIN -> Sort.IMAGE;
        case SAMPLER -> Sort.SAMPLER;
        case BVH -> Sort.BVH;
      };
    } else if (Kind.VMEM.has(member) || member.is(Op.DS_ATOMIC_ASYNC_BARRIER_ARRIVE_B64)) {
      return MemoryAccess.isGenericFlat(member) ? Sort.FLAT : Sort.VECTOR_MEMORY;
    } else if (member.has(Trait.DS)) {
      return Sort.LDS;
    } else if (member.has(Trait.SMEM)) {
      return Sort.SCALAR_MEMORY;
    } else if (member.has(Trait.VALU)) {
      return Sort.VALU;
    }
    return isFiller(member) ? Sort.FILLER : Sort.FORBIDDEN;
  }

  /** What belongs to one of the sorts, and still may be in no clause. */
  private static boolean isForbidden(MachineInstruction member) {
    boolean isFromGfx11 = targetOf(member).isAtLeast(Generation.GFX11);
    return Kind.TENSOR.has(member)
        || Kind.LDS_DIRECT.has(member)
        || (member.has(Trait.DS) && MemoryAccess.isGds(member))
        || (isFromGfx11 && Kind.INTERPOLATION.has(member))
        || (isFromGfx11 && Kind.SCALAR_INVALIDATE.has(member));
  }

  private static boolean isFiller(MachineInstruction member) {
    Target target = targetOf(member);
    if (member.is(Op.S_SLEEP)) {
      return !target.isAtLeast(Generation.GFX12);
    } else if (Kind.COUNTER_WAIT.has(member)) {
      return !Chips.GFX11.includes(target) && !member.is(Op.S_WAIT_IDLE);
    }
    return member.is(Op.S_NOP) || member.is(Op.S_DELAY_ALU) || Kind.SET_BANKS.has(member);
  }
}
