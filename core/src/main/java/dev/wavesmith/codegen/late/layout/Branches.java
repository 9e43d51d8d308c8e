package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.BlockExit;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites the branches that end a block. */
final class Branches {
  private Branches() {}

  /** Whether the block falls into the next one in a way that cannot be rewritten. */
  static boolean isTiedToNext(MachineBlock block) {
    MachineInstruction last = block.lastNonDebug();
    return BlockExit.of(block) == null
        && block.successors().contains(block.next())
        && (last == null || !last.has(Trait.BARRIER));
  }

  /** Makes the branches fit the layout, given the block that came next before it changed. */
  static void update(MachineBlock block, @Nullable MachineBlock formerNext) {
    BlockExit exit = BlockExit.of(block);
    if (exit == null || block.successors().isEmpty()) {
      return;
    }
    MachineBlock usual =
        exit.fallsThrough() ? formerNext : exit.isConditional() ? exit.otherwise() : exit.taken();
    if (usual == null || !block.successors().contains(usual)) {
      return;
    }
    MachineInstruction conditional = exit.isConditional() ? first(block) : null;
    if (conditional != null && exit.taken() == usual && exit.fallsThrough()) {
      conditional.remove();
    } else if (conditional != null && exit.taken() == block.next()) {
      invert(conditional, usual);
      usual = exit.taken();
    }
    endWithJump(block, usual == block.next() ? null : usual);
  }

  /** Of a conditional branch and a jump, lets the branch take the likelier way. */
  static void branchToLikelier(MachineBlock block) {
    BlockExit exit = BlockExit.of(block);
    MachineBlock taken = exit == null ? null : exit.taken();
    MachineBlock otherwise = exit == null ? null : exit.otherwise();
    if (taken != null
        && otherwise != null
        && Frequencies.probability(block, taken) < Frequencies.probability(block, otherwise)) {
      swapWays(block, Objects.requireNonNull(exit));
    }
  }

  /** If the block ends in a conditional branch and a jump, gives each the other's target. */
  static void swapWays(MachineBlock block, BlockExit exit) {
    MachineBlock otherwise = exit.otherwise();
    if (otherwise != null) {
      invert(first(block), otherwise);
      endWithJump(block, exit.taken());
    }
  }

  /** The first branch of a block that has one. */
  static MachineInstruction first(MachineBlock block) {
    MachineInstruction at = Objects.requireNonNull(block.firstTerminator());
    while (!at.has(Trait.BRANCH)) {
      at = Objects.requireNonNull(at.next());
    }
    return at;
  }

  /** Turns the condition round, and aims the branch at another block. */
  static void invert(MachineInstruction branch, MachineBlock target) {
    int opposite =
        switch (branch.opcode().id()) {
          case Op.S_CBRANCH_SCC0 -> Op.S_CBRANCH_SCC1;
          case Op.S_CBRANCH_SCC1 -> Op.S_CBRANCH_SCC0;
          case Op.S_CBRANCH_VCCZ -> Op.S_CBRANCH_VCCNZ;
          case Op.S_CBRANCH_VCCNZ -> Op.S_CBRANCH_VCCZ;
          case Op.S_CBRANCH_EXECZ -> Op.S_CBRANCH_EXECNZ;
          case Op.S_CBRANCH_EXECNZ -> Op.S_CBRANCH_EXECZ;
          default -> throw new IllegalArgumentException(branch.opcode() + " has no opposite");
        };
    branch.setOpcode(Opcode.of(opposite));
    branch.operand(0).setBlock(target);
  }

  /** Aims the block's {@code S_BRANCH}, adding one if need be; null removes it. */
  static void endWithJump(MachineBlock block, @Nullable MachineBlock target) {
    dropUnreachable(block);
    MachineInstruction last = block.lastNonDebug();
    if (last != null && last.is(Op.S_BRANCH)) {
      if (target == null) {
        last.remove();
      } else {
        last.operand(0).setBlock(target);
      }
    } else if (target != null) {
      InstructionBuilder.at(block, null, Opcode.of(Op.S_BRANCH))
          .block(target)
          .debugLocation(last != null && last.has(Trait.BRANCH) ? last.debugLocation() : null);
    }
  }

  /** Nothing runs after a jump, so a second one must not be taken for the block's way out. */
  private static void dropUnreachable(MachineBlock block) {
    MachineInstruction jump = block.firstTerminator();
    while (jump != null && !jump.is(Op.S_BRANCH)) {
      jump = jump.next();
    }
    for (MachineInstruction last = block.lastNonDebug();
        jump != null && last != null && last != jump;
        last = block.lastNonDebug()) {
      last.remove();
    }
  }
}
