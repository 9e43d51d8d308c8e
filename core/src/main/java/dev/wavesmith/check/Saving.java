package dev.wavesmith.check;

import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;

/** A wait or a no-op that could go or be less. It names the instruction by its offset. */
sealed interface Saving {
  int offset();

  /** Makes the change in a copy of the code. */
  void apply(MachineInstruction instruction);

  /** The instruction can go. */
  record Removal(int offset) implements Saving {
    @Override
    public void apply(MachineInstruction instruction) {
      instruction.remove();
    }
  }

  /** This many wait states are enough. */
  record ShorterNop(int offset, int waitStates) implements Saving {
    @Override
    public void apply(MachineInstruction instruction) {
      instruction.operand(0).setImmediate(waitStates - 1);
    }
  }

  /** These counts are enough. They are part of what one instruction waits for, so one does. */
  record WeakerWait(int offset, Wait counts, Target target) implements Saving {
    @Override
    public void apply(MachineInstruction instruction) {
      form().complete(InstructionBuilder.before(instruction, form().opcode()), counts, target);
      instruction.remove();
    }

    String statement() {
      return form().statement(counts, target);
    }

    private WaitForm form() {
      return WaitForm.covering(counts, target).get(0);
    }
  }
}
