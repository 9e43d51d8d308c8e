package dev.wavesmith.codegen.late;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.machine.Bundles;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.MemoryAccess;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts {@code s_clause} before each run of memory instructions of one kind and one base address, so
 * that no other wave gets between them, and bundles the run so that nothing else does.
 */
public final class FormHardClauses implements FunctionPass {
  public static final PassFlag<Long> LENGTH_LIMIT =
      PassFlag.ofNumber(
          "amdgpu-hard-clause-length-limit", 255, "the most instructions in a hard clause");

  public static final PassInfo INFO =
      PassInfo.of("si-insert-hard-clauses", FormHardClauses::new).withFlags(LENGTH_LIMIT);

  /** A clause holds instructions of one unit and, from GFX11, of one direction. */
  private enum Unit {
    SCALAR,
    FLAT,
    MEMORY,
    IMAGE,
    SAMPLER,
    BVH
  }

  private static final List<OperandName> BASES =
      List.of(OperandName.SBASE, OperandName.SRSRC, OperandName.VADDR, OperandName.SADDR);

  /** Whether loads, stores and atomics of vector memory need clauses of their own. */
  private boolean partsDirections;

  @Override
  public void run(MachineFunction function, PassContext context) {
    Target target = function.target();
    partsDirections =
        tellsKindsApart(target)
            || (context.mendsLatePasses()
                && target.has(Feature.GFX10_3_INSTS)
                && !target.has(Feature.TYPED_CLAUSES));
    int most = target.longestClause();
    long asked =
        context
            .options()
            .getOr(LENGTH_LIMIT, function.ir().attributes().integer(LENGTH_LIMIT.name(), most));
    int limit = (int) Math.min(asked, most);
    if (limit <= 1 || !context.optimizes(function)) {
      return;
    }
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.nextOutsideBundle()) {
        if (unit(at, target) != null) {
          at = formFrom(at, limit, target);
        }
      }
    }
  }

  /** Forms the longest clause that starts here, and returns its last instruction. */
  private MachineInstruction formFrom(MachineInstruction first, int limit, Target target) {
    MachineInstruction last = first;
    int length = 1;
    int upToNext = 1;
    for (MachineInstruction at = first.next(); at != null && upToNext < limit; at = at.next()) {
      if (at.is(Op.S_NOP)) {
        upToNext++;
      } else if (!at.has(Trait.META)) {
        if (!continues(last, at, target)) {
          break;
        }
        last = at;
        length = ++upToNext;
      }
    }
    if (last != first) {
      InstructionBuilder clause = InstructionBuilder.before(first, Opcode.of(Op.S_CLAUSE));
      Bundles.bundle(clause.immediate(length - 1).debugLocation(null).instruction(), last);
    }
    return last;
  }

  private boolean continues(MachineInstruction earlier, MachineInstruction later, Target target) {
    Unit unit = unit(later, target);
    boolean sameDirection =
        earlier.has(Trait.LOAD) == later.has(Trait.LOAD)
            && earlier.has(Trait.STORE) == later.has(Trait.STORE);
    return unit == unit(earlier, target)
        && (sameDirection || unit == Unit.SCALAR || !partsDirections)
        && (!target.has(Feature.CLAUSE_SCOPE_BUG) || scope(earlier) == scope(later))
        && later.function().info().maxMemoryClusterDwords >= 2
        && (base(earlier).isIdenticalTo(base(later))
            || MemoryAccess.reachSameObject(earlier, later));
  }

  private static long scope(MachineInstruction access) {
    return access.immediateOr(OperandName.CPOL, 0) & CachePolicy.SCOPE;
  }

  private static boolean tellsKindsApart(Target target) {
    return target.has(Feature.TYPED_CLAUSES) && !target.has(Feature.GFX1250_INSTS);
  }

  /** The unit of an instruction that may be in a clause, or null. */
  private static @Nullable Unit unit(MachineInstruction instruction, Target target) {
    boolean counts =
        instruction.has(Trait.LOAD)
            || (instruction.has(Trait.STORE) && target.has(Feature.STORE_CLAUSES));
    if (!counts
        || instruction.isBundled()
        || !movesRegisters(instruction)
        || findBase(instruction) == null) {
      return null;
    } else if (instruction.has(Trait.SMEM)) {
      return Unit.SCALAR;
    } else if (MemoryAccess.isGenericFlat(instruction)) {
      return Unit.FLAT;
    } else if (instruction.has(Trait.MIMG) && tellsKindsApart(target)) {
      return switch (MemoryAccess.path(instruction)) {
        case PLAIN -> Unit.IMAGE;
        case SAMPLER -> Unit.SAMPLER;
        case BVH -> Unit.BVH;
      };
    }
    boolean hitsBug =
        target.has(Feature.NSA_CLAUSE_BUG) && instruction.operand(OperandName.VADDR1) != null;
    return MemoryAccess.isVectorMemory(instruction) && !hitsBug ? Unit.MEMORY : null;
  }

  private static boolean movesRegisters(MachineInstruction instruction) {
    return instruction.has(Trait.SMEM)
        ? instruction.operand(OperandName.SDST) != null
        : instruction.operand(OperandName.VDST) != null
            || instruction.operand(OperandName.VDATA) != null;
  }

  private static Operand base(MachineInstruction instruction) {
    return Objects.requireNonNullElse(findBase(instruction), Operand.noRegister(0));
  }

  private static @Nullable Operand findBase(MachineInstruction instruction) {
    for (OperandName name : BASES) {
      Operand operand = instruction.operand(name);
      if (operand != null) {
        return operand;
      }
    }
    return null;
  }
}
