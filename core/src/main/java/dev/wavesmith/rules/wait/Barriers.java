package dev.wavesmith.rules.wait;

import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.flow.Order;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the barriers that let a kind of instruction start: those that are the last one on some path
 * to it. A split barrier has two halves. The wave reports at the signal that it has arrived, and
 * the others' arrival is certain only after the wait.
 */
final class Barriers {
  // What a walk backwards from such an instruction is looking for, one bit for each.
  private static final int SEEKS_WAIT = 1;
  private static final int SEEKS_SIGNAL = 2;

  private Barriers() {}

  /** Whether the instruction tells the other waves that this one has arrived. */
  static boolean signals(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.S_BARRIER,
          Op.S_BARRIER_SIGNAL_IMM,
          Op.S_BARRIER_SIGNAL_M0,
          Op.S_BARRIER_SIGNAL_ISFIRST_IMM,
          Op.S_BARRIER_SIGNAL_ISFIRST_M0 ->
          true;
      default -> false;
    };
  }

  /** The signals of those barriers. It walks through each block at most three times. */
  static Set<MachineInstruction> before(
      MachineFunction function, Predicate<MachineInstruction> kind) {
    Set<MachineInstruction> found = new HashSet<>();
    FixedPoint<MachineBlock, Integer> flow = FixedPoint.inRounds(Order.fromExits(function));
    flow.setAll(() -> 0);
    flow.solve(
        (block, atEnd) -> {
          int seeks = atEnd;
          for (MachineInstruction at = block.last(); at != null; at = at.previous()) {
            if (seeks != 0 && (at.is(Op.S_BARRIER) || at.is(Op.S_BARRIER_WAIT))) {
              seeks = SEEKS_SIGNAL;
            }
            if ((seeks & SEEKS_SIGNAL) != 0 && signals(at)) {
              found.add(at);
              seeks &= ~SEEKS_SIGNAL;
            }
            seeks |= kind.test(at) ? SEEKS_WAIT : 0;
          }
          return seeks;
        },
        (known, arriving) -> known | arriving);
    return found;
  }
}
