package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.Counter;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.ControlFlow;
import dev.wavesmith.rules.wait.Need;
import dev.wavesmith.rules.wait.NeedFinder;
import dev.wavesmith.rules.wait.Wait;
import dev.wavesmith.rules.wait.WaitFlow;
import dev.wavesmith.rules.wait.WaitForm;
import dev.wavesmith.rules.wait.WaitModel;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the waits of fences. A soft wait is dropped when nothing is in flight, but the first
 * visit of a block does not yet know what a loop carries round to it. So each later visit asks for
 * the wait again. LLVM 22 does not, and loses it.
 */
final class SoftWaits {
  /** What the soft waits at one place asked for. */
  private static final class Request {
    final Wait wait = new Wait();

    /** The pseudo-instruction that waits for the loads into LDS. */
    @Nullable MachineInstruction loadsIntoLds;
  }

  private final Target target;
  private final NeedFinder finder;
  private final boolean applies;

  /** By the instruction that follows them, or by their block if they end it. */
  private final IdentityHashMap<Object, Request> requests = new IdentityHashMap<>();

  SoftWaits(MachineFunction function, WaitModel model, WaitFlow flow) {
    target = function.target();
    finder = new NeedFinder(flow.board());
    applies = model.curesMissed() && function.analysis(ControlFlow.ORDER).hasCycle();
  }

  /** Notes the soft waits among those that stand before a position, which is null at the end. */
  void note(
      List<MachineInstruction> present, MachineBlock block, @Nullable MachineInstruction position) {
    for (int i = 0; applies && i < present.size(); i++) {
      MachineInstruction instruction = present.get(i);
      WaitForm form = WaitForm.of(instruction);
      if (form == null) {
        requestAt(block, position).loadsIntoLds = instruction;
      } else if (form.isSoft(instruction)) {
        Wait asked = new Wait();
        form.decode(instruction, target, asked);
        if (hasCount(asked)) {
          // The flow does not find out how many operations a loop can pile up.
          instruction.setOpcode(form.opcode());
        } else {
          requestAt(block, position).wait.add(asked);
        }
      }
    }
  }

  private boolean hasCount(Wait wait) {
    for (Counter counter : Counter.ALL) {
      if (wait.get(counter) > 0 && wait.get(counter) < counter.max(target)) {
        return true;
      }
    }
    return false;
  }

  private Request requestAt(MachineBlock block, @Nullable MachineInstruction position) {
    return requests.computeIfAbsent(position == null ? block : position, unused -> new Request());
  }

  /** Adds what earlier visits have noted for a position, and says whether there was any. */
  boolean addTo(Wait wait, MachineBlock block, @Nullable MachineInstruction position) {
    Request request = applies ? requests.get(position == null ? block : position) : null;
    if (request == null) {
      return false;
    }
    for (Counter counter : Counter.ALL) {
      if (request.wait.get(counter) == 0) {
        wait.add(counter, 0);
      }
    }
    if (request.loadsIntoLds != null) {
      for (Need need : finder.needsOfLdsRelease(request.loadsIntoLds)) {
        wait.add(need.counter(), need.count());
      }
    }
    return true;
  }
}
