package dev.wavesmith.rules.wait;

import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.MachineInstruction;

/**
 * While EXEC is zero a VALU may be skipped, and then {@code va_vdst} does not count it. So a wait
 * that leaves the later VALUs proves nothing about one from before a write of EXEC.
 *
 * <p>The compiler's view trusts no count from such a write until the next wait for zero. The
 * hardware's copies what was in flight to a queue that only a wait for zero empties. That matters
 * from the next write of EXEC on, since no access has an effect while VALUs are being skipped.
 */
final class SkippedValus {
  private static final Event EVENT = Event.BEFORE_EXEC_WRITE;

  private final WaitModel model;
  private final Queues queues;
  private final int copies;

  SkippedValus(WaitModel model, Queues queues) {
    this.model = model;
    this.queues = queues;
    copies = model.queue(EVENT);
  }

  void pass(MachineInstruction instruction) {
    long busy = queues.busy() & model.queues(Counter.VALU_RESULT);
    if (busy == 0 || !model.curesMissed || !instruction.writes(PhysicalRegister.EXEC)) {
      return;
    }
    queues.events |= EVENT.bit;
    if (model.isExact) {
      boolean isSecond = queues.depth(copies) > 0;
      queues.issue(copies, 1);
      if (isSecond) {
        queues.hold(copies, Slot.SECOND_EXEC_WRITE, instruction);
      }
      for (long rest = busy & ~EVENT.bit; rest != 0; rest &= rest - 1) {
        int pipe = Long.numberOfTrailingZeros(rest);
        queues.copy(pipe, copies, 0, PhysicalRegister.UNITS);
        queues.copy(pipe, copies, Slot.source(0), Slot.source(RegisterFile.VGPR.count()));
      }
    }
  }

  /** Whether a queue holds the copies, and not the work of a pipe. */
  boolean holdsCopies(int queue) {
    return model.isExact && queue == copies;
  }

  /** Whether lanes may be on again after VALUs were skipped. */
  boolean mayHaveMiscounted() {
    return queues.isInFlight(copies, Slot.SECOND_EXEC_WRITE);
  }
}
