package dev.wavesmith.machine.verify;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a function, placed as exactly as it can be.
 *
 * @param operand the position of the operand at fault, or -1
 * @param detail further lines of explanation, or the empty string
 */
public record Violation(
    String message,
    MachineFunction function,
    @Nullable MachineBlock block,
    @Nullable MachineInstruction instruction,
    int operand,
    String detail) {
  /** Where the input has the instruction, or else the block or the function. */
  public @Nullable Span span() {
    if (instruction != null && instruction.span() != null) {
      return instruction.span();
    }
    return block != null && block.span != null ? block.span : function.span;
  }
}
