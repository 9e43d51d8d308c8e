package dev.wavesmith.machine.verify;

import dev.wavesmith.flow.FixedPoint;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.analysis.ControlFlow;

/**
 * Checks that on every path each {@code ADJCALLSTACKUP} is closed by one {@code ADJCALLSTACKDOWN}.
 */
final class CallFrameChecks {
  /** The bytes set aside for a call, and whether one is being set up. */
  private record State(long bytes, boolean isOpen) {
    boolean matches(State other) {
      return bytes == other.bytes && isOpen == other.isOpen;
    }
  }

  private static final State CLOSED = new State(0, false);

  private CallFrameChecks() {}

  static void check(MachineFunction function, Findings findings) {
    if (function.blocks().isEmpty()) {
      return;
    }
    FixedPoint<MachineBlock, State> flow =
        FixedPoint.depthFirst(function.analysis(ControlFlow.ORDER));
    flow.set(function.entry(), CLOSED);
    flow.run(
        (block, onEntry) -> {
          State state = follow(block, onEntry, findings);
          for (MachineBlock successor : block.successors()) {
            State known = flow.at(successor);
            if (known == null) {
              flow.set(successor, state);
            } else {
              findings.require(
                  known.matches(state),
                  block,
                  "The entry stack state of a successor is inconsistent.");
            }
          }
        });
  }

  private static State follow(MachineBlock block, State onEntry, Findings findings) {
    findings.require(
        block.callFrameSize == onEntry.bytes,
        block,
        "Call frame size on entry does not match value computed from predecessor");
    State state = onEntry;
    MachineFunction function = block.function();
    if (!function.contents().mayHave(Op.ADJCALLSTACKUP)
        && !function.contents().mayHave(Op.ADJCALLSTACKDOWN)) {
      return state;
    }
    for (MachineInstruction instruction : block) {
      boolean opens = instruction.is(Op.ADJCALLSTACKUP);
      if (!opens && !instruction.is(Op.ADJCALLSTACKDOWN)) {
        continue;
      }
      long bytes = immediate(instruction, 0) + (opens ? immediate(instruction, 1) : 0);
      if (opens) {
        findings.require(!state.isOpen, instruction, "FrameSetup is after another FrameSetup");
      } else if (findings.require(
          state.isOpen, instruction, "FrameDestroy is not after a FrameSetup")) {
        findings.require(
            Math.abs(state.bytes) == bytes,
            instruction,
            "FrameDestroy <n> is after FrameSetup <m>");
      }
      findings.require(
          function.has(FunctionProperty.SSA) || function.frame().adjustsStack,
          instruction,
          "AdjustsStack not set in presence of a frame pseudo instruction.");
      state = new State(state.bytes + (opens ? bytes : -bytes), opens);
    }
    MachineInstruction last = block.last();
    if (last != null && last.bundleStart().hasInBundle(Trait.RETURN)) {
      findings.require(!state.isOpen, block, "A return block ends with a FrameSetup.");
      findings.require(
          state.bytes == 0, block, "A return block ends with a nonzero stack adjustment.");
    }
    return state;
  }

  private static long immediate(MachineInstruction instruction, int index) {
    boolean present =
        index < instruction.operandCount() && instruction.operand(index).isImmediate();
    return present ? instruction.operand(index).immediate() : 0;
  }
}
