package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.BlockExit;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.InstructionExtras;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineInstruction;
import java.util.ArrayList;
import java.util.List;

/** Copies a tiny block onto the ends of blocks that would otherwise have to jump to it. */
final class Tails {
  private final int mostInstructions;

  Tails(int mostInstructions) {
    this.mostInstructions = mostInstructions;
  }

  /** Whether copies are cheap and safe. A block with one way out gains nothing by them. */
  boolean isCopyable(MachineBlock block) {
    if (block.successors().size() == 1
        || block.successors().contains(block)
        || Branches.isTiedToNext(block)) {
      return false;
    }
    int count = 0;
    for (MachineInstruction at = block.first(); at != null; at = at.next()) {
      count += at.has(Trait.META) || at.is(Op.BUNDLE) ? 0 : 1;
      if (count > mostInstructions || isUnique(at)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the instruction defines a name, or needs all lanes to arrive at the same place. */
  private static boolean isUnique(MachineInstruction instruction) {
    InstructionExtras extras = instruction.extras();
    if (extras != null && (extras.preSymbol != null || extras.postSymbol != null)) {
      return true;
    }
    return switch (instruction.opcode().id()) {
      case Op.CFI_INSTRUCTION, Op.EH_LABEL, Op.GC_LABEL, Op.ANNOTATION_LABEL, Op.INLINEASM_BR ->
          true;
      case Op.INLINEASM ->
          (instruction.operand(InlineAssembly.PROPERTIES_OPERAND).immediate()
                  & InlineAssembly.CONVERGENT)
              != 0;
      default ->
          instruction.has(Trait.CONVERGENT) && !instruction.has(InstructionFlag.NO_CONVERGENT);
    };
  }

  /** Whether a predecessor goes nowhere else, and so can take a copy. */
  static boolean canTakeCopy(MachineBlock predecessor, MachineBlock tail) {
    BlockExit exit = BlockExit.of(predecessor);
    return predecessor.successors().size() == 1
        && exit != null
        && !exit.isConditional()
        && !tail.inlineAssemblyTarget;
  }

  /**
   * Gives a copy to each predecessor that can take one, except the block that is to come before the
   * tail. That takes one last, if it is then the only way in; the tail is left unreachable.
   *
   * @return the blocks that got a copy
   */
  static List<MachineBlock> copy(MachineBlock tail, MachineBlock before) {
    List<MachineBlock> takers = new ArrayList<>();
    for (MachineBlock predecessor : List.copyOf(tail.predecessors())) {
      if (predecessor != before && canTakeCopy(predecessor, tail)) {
        append(tail, predecessor);
        takers.add(predecessor);
      }
    }
    if (tail.predecessors().equals(List.of(before))
        && canTakeCopy(before, tail)
        && !isNamed(tail)) {
      append(tail, before);
      takers.add(before);
    }
    return takers;
  }

  /** Whether something other than a branch may lead to the block. */
  static boolean isNamed(MachineBlock block) {
    return block.addressTaken || block.addressTakenIrBlock != null;
  }

  private static void append(MachineBlock tail, MachineBlock taker) {
    Branches.endWithJump(taker, null);
    for (MachineInstruction at = tail.first(); at != null; at = at.next()) {
      MachineInstruction copy = tail.function().copyOf(at);
      taker.append(copy);
      copy.setBundledWithPrevious(at.isBundledWithPrevious());
    }
    taker.removeSuccessor(tail);
    for (int i = 0; i < tail.successors().size(); i++) {
      taker.addSuccessor(tail.successors().get(i), tail.probability(i));
    }
    BlockExit exit = BlockExit.of(tail);
    if (exit != null && exit.fallsThrough()) {
      Branches.update(taker, tail.next());
    }
  }
}
