package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.isa.operand.DependencyCounter;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.wait.Need;
import dev.wavesmith.rules.wait.NeedFinder;
import dev.wavesmith.rules.wait.Scoreboard;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitForm;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Expresses a wait at one place, reusing the wait instructions that stand there, and takes the
 * scoreboard past it. A plain wait is never weakened. A soft one goes if nothing is left to wait
 * for.
 */
final class WaitWriter {
  private final Target target;
  private final Scoreboard board;
  private final NeedFinder finder;
  private final boolean optimizes;
  private final boolean countsDown;

  /** The one instruction of each form that may stay. */
  private final Map<WaitForm, MachineInstruction> kept = new EnumMap<>(WaitForm.class);

  WaitWriter(MachineFunction function, Scoreboard board, boolean optimizes) {
    this.board = board;
    this.optimizes = optimizes;
    target = function.target();
    finder = new NeedFinder(board);
    countsDown = function.ir().attributes().has("amdgpu-expand-waitcnt-profiling");
  }

  /** Writes before {@code position}, or at the end of the block for null. */
  void write(
      Wait wait,
      List<MachineInstruction> present,
      MachineBlock block,
      @Nullable MachineInstruction position) {
    if (!present.isEmpty()) {
      absorb(wait, present);
      reuse(wait);
    }
    if (position != null && position.has(Trait.VINTERP) && wait.has(Counter.EXPORT)) {
      int count = wait.get(Counter.EXPORT);
      Objects.requireNonNull(position.operand(OperandName.WAIT_EXP))
          .setImmediate(Math.min(count, WaitForm.builtInExportWait(position)));
      board.await(Counter.EXPORT, count);
      wait.remove(Counter.EXPORT);
    }
    if (countsDown) {
      countDown(wait, block, position);
    } else {
      insert(wait, block, position);
    }
    board.await(wait);
  }

  /** Adds to the wait what the instructions ask for, and removes all but one of each form. */
  private void absorb(Wait wait, List<MachineInstruction> present) {
    boolean areSplit = Counter.areSplit(target);
    Wait firm = new Wait();
    for (MachineInstruction instruction : present) {
      WaitForm form = WaitForm.of(instruction);
      if (form == null) {
        for (Need need : finder.needsOfLdsRelease(instruction)) {
          wait.add(need.counter(), need.count());
        }
        instruction.remove();
      } else if (form != WaitForm.PACKED || !areSplit) {
        boolean isSoft = optimizes && form.isSoft(instruction);
        Wait asked = new Wait();
        form.decode(instruction, target, asked);
        if (isSoft && !areSplit) {
          board.dropNeedless(asked, asked);
        }
        (isSoft || !areSplit || form == WaitForm.DEPENDENCY ? wait : firm).add(asked);
        if (kept.containsKey(form) || (!areSplit && !form.suits(wait))) {
          update(instruction, form, new Wait());
        } else {
          kept.put(form, instruction);
        }
      }
    }
    if (areSplit) {
      board.dropNeedless(wait, new Wait().add(wait).add(firm));
      wait.add(firm);
    }
  }

  /** Moves as much of the wait into the kept instructions as suits them. */
  private void reuse(Wait wait) {
    for (Map.Entry<WaitForm, MachineInstruction> entry : kept.entrySet()) {
      WaitForm form = entry.getKey();
      Wait share = new Wait();
      if (form.isPair() ? form.suits(wait) : WaitForm.covering(wait, target).contains(form)) {
        for (Counter counter : form.counters()) {
          share.add(counter, wait.get(counter));
        }
        form.removeFrom(wait);
      }
      update(entry.getValue(), form, share);
      board.await(share);
    }
    kept.clear();
  }

  private void update(MachineInstruction instruction, WaitForm form, Wait wait) {
    Operand operand = form.immediate(instruction);
    // The other fields of a dependency wait are not ours to change.
    boolean isShared = form == WaitForm.DEPENDENCY;
    long value = form.encode(isShared ? operand.immediate() : 0, wait, target);
    if (isShared ? value == DependencyCounter.noWait(target) : wait.isEmpty()) {
      instruction.remove();
    } else {
      operand.setImmediate(value);
      instruction.setOpcode(form.opcode());
    }
  }

  private void insert(Wait wait, MachineBlock block, @Nullable MachineInstruction position) {
    for (WaitForm form : WaitForm.covering(wait, target)) {
      MachineInstruction located = position;
      while (located != null && located.isDebug()) {
        located = located.next();
      }
      InstructionBuilder builder = InstructionBuilder.at(block, position, form.opcode());
      form.complete(
          builder.debugLocation(located == null ? null : located.debugLocation()), wait, target);
    }
  }

  /** Waits for one operation at a time, so that a profile shows which of them is slow. */
  private void countDown(Wait wait, MachineBlock block, @Nullable MachineInstruction position) {
    Wait rest = new Wait().add(wait);
    if (!Counter.areSplit(target)) {
      Wait packed = new Wait().add(wait);
      packed.remove(Counter.STORE);
      boolean inOrder = true;
      for (Counter counter : WaitForm.PACKED.counters()) {
        inOrder &= !wait.has(counter) || board.isInOrder(counter);
      }
      if (!inOrder) {
        insert(packed, block, position);
        WaitForm.PACKED.removeFrom(rest);
      }
    }
    for (Counter counter : Counter.ALL) {
      if (rest.has(counter)) {
        int first = Math.min(board.outstanding(counter), counter.max(target) - 1) - 1;
        int last = rest.get(counter);
        for (int count = board.isInOrder(counter) ? Math.max(first, last) : last;
            count >= last;
            count--) {
          insert(new Wait().add(counter, count), block, position);
        }
      }
    }
  }
}
