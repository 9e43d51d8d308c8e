package dev.wavesmith.rules.hazard;

import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Standing;
import java.util.List;

/** Wait states that no hazard needs, but that a flag asks for. */
final class Padding extends Hazard {
  private final int waitStates;

  Padding(int waitStates) {
    super(
        new Heading(
            "padding", Chips.ALL, Standing.CAUTIOUS, List.of(), "Every instruction is held back."),
        Kind.ANY,
        Kind.ANY,
        PlainCure.NOPS);
    this.waitStates = waitStates;
  }

  @Override
  void find(MachineInstruction second, Search search) {
    if (!second.isBundledWithPrevious()) {
      search.report(new Finding(this, standing(), null, second, null, waitStates));
    }
  }

  static Hazard betweenMfma(int percent) {
    return PairHazard.named("mfma-padding", "An MFMA leaves other waves time to issue.")
        .standing(Standing.CAUTIOUS)
        .first(Kind.MFMA, Operands.NONE)
        .then(Kind.MFMA, Operands.NONE)
        .needsWaitStates(
            pair -> MatrixTiming.passes(pair.first, pair.target) * percent / 100,
            MatrixTiming.MOST_PASSES);
  }
}
