package dev.wavesmith.codegen.late.peephole;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.BlockExit;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.hazard.Timing;
import dev.wavesmith.rules.wait.WaitForm;

/** A forward branch on an empty EXEC, which only saves time unless the skipped code has effects. */
final class SkipBranch {
  private SkipBranch() {}

  static void removeIfCheaper(MachineInstruction branch, boolean mended) {
    MachineBlock block = branch.block();
    BlockExit exit = BlockExit.of(block);
    Timing timing = Timing.of(block.function().target());
    if (exit == null || timing == null) {
      return;
    }
    MachineBlock join = branch.operand(0).block();
    MachineBlock skipped = exit.fallsThrough() ? block.next() : exit.otherwise();
    int edge = block.successors().indexOf(skipped);
    if (join.number() <= block.number() || edge < 0 || !block.successors().contains(join)) {
      return;
    }
    // When no lane is active, running the code costs its latency and skipping it the branch's.
    // Otherwise the branch wastes one cycle.
    long entered = block.probability(edge);
    long avoided = MachineBlock.CERTAIN - entered;
    long budget = avoided * timing.latency(branch) + entered;
    for (MachineBlock at = skipped; at != null && at != join; at = at.next()) {
      for (MachineInstruction next = at.first(); next != null; next = next.nextOutsideBundle()) {
        if (!next.has(Trait.META)) {
          budget -= avoided * timing.latency(next);
          if (budget < 0
              || leavesLayout(next)
              || isWait(next, mended)
              || actsWithoutLanes(next)
              || (mended && actsUnnoticedByLlvm(next))) {
            return;
          }
        }
      }
    }
    branch.remove();
    block.removeSuccessor(join);
  }

  /** A loop might never end without active lanes. */
  private static boolean leavesLayout(MachineInstruction instruction) {
    return instruction.has(Trait.BRANCH)
        && !(instruction.is(Op.S_BRANCH)
            && instruction.operand(0).block() == instruction.block().next());
  }

  private static boolean isWait(MachineInstruction instruction, boolean mended) {
    WaitForm form = WaitForm.of(instruction);
    return form != null
        && switch (form) {
          case DEPENDENCY -> false;
          case TRANSLATION, ASYNC, TENSOR -> mended;
          default -> true;
        };
  }

  /** Whether the instruction has an effect, or reads undefined data, when EXEC is empty. */
  private static boolean actsWithoutLanes(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_SENDMSG,
          Op.S_SENDMSGHALT,
          Op.S_TRAP,
          Op.S_WAIT_EVENT,
          Op.DS_ORDERED_COUNT,
          Op.DS_GWS_INIT,
          Op.DS_GWS_BARRIER,
          Op.V_READFIRSTLANE_B32,
          Op.V_READLANE_B32,
          Op.V_WRITELANE_B32,
          Op.SI_RESTORE_S32_FROM_VGPR,
          Op.SI_SPILL_S32_TO_VGPR ->
          true;
      default ->
          instruction.hasInBundle(Trait.CALL)
              || instruction.hasInBundle(Trait.RETURN)
              || instruction.isInlineAssembly()
              || instruction.has(Trait.EXPORT)
              || (instruction.has(Trait.SMEM) && instruction.has(Trait.STORE))
              || instruction.opcode().operation().startsWith("S_BARRIER")
              || instruction.opcode().implicitDefs().contains(PhysicalRegister.MODE);
    };
  }

  /**
   * More that acts when EXEC is empty, and that LLVM 22 runs all the same. A table permute needs a
   * VALU after it, and without lanes none would issue.
   */
  private static boolean actsUnnoticedByLlvm(MachineInstruction instruction) {
    String operation = instruction.opcode().operation();
    return instruction.is(Op.S_SETHALT)
        || instruction.hasInBundle(Trait.GWS)
        || instruction.hasInBundle(Trait.TENSOR_CNT)
        || instruction.has(Trait.WMMA)
        || instruction.has(Trait.SWMMAC)
        || Unpacking.isMatrixOperation(instruction)
        || operation.startsWith("S_SENDMSG")
        || operation.startsWith("V_PERM_PK16");
  }
}
