package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.MemoryAccess;
import org.jspecify.annotations.Nullable;

/**
 * One reason for an instruction to wait.
 *
 * @param instruction the instruction that must wait
 * @param count the most that the counter may hold when the instruction starts
 * @param register the operand in question, if the need is about a register
 * @param cause the instruction in flight; null if a caller or a callee started the operation
 */
public record Need(
    WaitRule rule,
    MachineInstruction instruction,
    Counter counter,
    int count,
    @Nullable PhysicalRegister register,
    @Nullable MachineInstruction cause) {

  /** Whether the hardware waits by itself: vector addresses are translated in order. */
  public boolean isAutomatic() {
    return rule == WaitRule.OVERWRITE_REPLAY_SOURCE
        && MemoryAccess.isVectorMemory(instruction)
        && !MemoryAccess.isBufferCacheControl(instruction);
  }

  /** The assembly statement that meets this need, such as {@code s_waitcnt vmcnt(2)}. */
  public String cure() {
    Target target = instruction.function().target();
    Wait wait = new Wait().add(counter, count);
    return WaitForm.covering(wait, target).get(0).statement(wait, target);
  }
}
