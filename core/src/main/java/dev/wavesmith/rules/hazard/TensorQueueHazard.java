package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/** On gfx1250 only so many tensor instructions may be in flight. */
final class TensorQueueHazard extends Hazard {
  TensorQueueHazard() {
    super(
        new Heading(
            "tensors-in-flight",
            Chips.GFX1250,
            Standing.MISSED_BY_LLVM,
            List.of(Reference.llvmPullRequest(214885)),
            "At most 10 tensor instructions may be in flight when another starts. Later releases"
                + " of LLVM wait between any two."),
        Kind.TENSOR,
        Kind.TENSOR,
        StatementCure.WAIT_FOR_TENSORS);
  }

  @Override
  void find(MachineInstruction second, Search search) {
    MachineInstruction eleventh = search.match(TensorQueueHazard::count, 0, second, () -> this);
    MachineInstruction previous =
        search.match(TensorQueueHazard::findAny, 0, second, () -> Kind.TENSOR);
    if (previous != null || eleventh != null) {
      Standing standing = eleventh != null ? standing() : Standing.CAUTIOUS;
      search.report(
          new Finding(this, standing, eleventh != null ? eleventh : previous, second, null, 1));
    }
  }

  /** A state is the number of tensor instructions on the way. */
  private static int count(int state, MachineInstruction earlier) {
    if (Kind.TENSOR.has(earlier)) {
      return state == StatementCure.MOST_TENSORS ? Pattern.FOUND : state + 1;
    }
    boolean leavesRoom =
        earlier.is(Op.S_WAIT_IDLE)
            || (earlier.is(Op.S_WAIT_TENSORCNT)
                && earlier.operand(0).immediate() + state <= StatementCure.MOST_TENSORS);
    return leavesRoom ? Pattern.SAFE : state;
  }

  private static int findAny(int state, MachineInstruction earlier) {
    return Kind.TENSOR.has(earlier) ? Pattern.FOUND : count(state, earlier);
  }
}
