package dev.wavesmith.machine;

import dev.wavesmith.isa.opcode.Op;
import org.jspecify.annotations.Nullable;

/**
 * Where a block's branches lead.
 *
 * @param taken the target of the first branch, or null if there is no branch
 * @param otherwise the target of the {@code S_BRANCH} after a conditional branch, or null
 */
public record BlockExit(
    @Nullable MachineBlock taken, boolean isConditional, @Nullable MachineBlock otherwise) {
  /** The exit of a block, or null if it ends in anything but plain scalar branches. */
  public static @Nullable BlockExit of(MachineBlock block) {
    MachineInstruction first = block.firstTerminator();
    // These terminators only set exec for the branch that follows.
    while (first != null && first.opcode().name().endsWith("_term")) {
      first = first.nextOutsideBundle();
    }
    if (first == null) {
      return new BlockExit(null, false, null);
    }
    MachineBlock taken = target(first);
    if (taken == null || !(first.is(Op.S_BRANCH) || isConditionalBranch(first))) {
      return null;
    }
    MachineInstruction second = first.nextOutsideBundle();
    if (first.is(Op.S_BRANCH) || second == null) {
      return new BlockExit(taken, !first.is(Op.S_BRANCH), null);
    }
    MachineBlock otherwise = second.is(Op.S_BRANCH) ? target(second) : null;
    return otherwise == null ? null : new BlockExit(taken, true, otherwise);
  }

  /** Whether control may go on to the next block of the layout. */
  public boolean fallsThrough() {
    return taken == null || (isConditional && otherwise == null);
  }

  private static @Nullable MachineBlock target(MachineInstruction branch) {
    return branch.operandCount() > 0 && branch.operand(0).isBlock()
        ? branch.operand(0).block()
        : null;
  }

  private static boolean isConditionalBranch(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_CBRANCH_SCC0,
          Op.S_CBRANCH_SCC1,
          Op.S_CBRANCH_VCCZ,
          Op.S_CBRANCH_VCCNZ,
          Op.S_CBRANCH_EXECZ,
          Op.S_CBRANCH_EXECNZ ->
          true;
      default -> false;
    };
  }
}
