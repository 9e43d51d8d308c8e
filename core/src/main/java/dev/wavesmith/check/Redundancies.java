package dev.wavesmith.check;

import dev.wavesmith.check.lift.Lifted;
import dev.wavesmith.check.lift.Lifter;
import dev.wavesmith.check.lift.Routine;
import java.util.ArrayList;
import java.util.List;

/** Lists the waits and no-ops of one routine that could go or be weaker. */
final class Redundancies {
  private Redundancies() {}

  static List<Finding> in(Routine routine, Lifter lifter) {
    Lifted lifted = lifter.lift(routine);
    List<Finding> findings = new ArrayList<>();
    if (lifted.isFullyKnown()) {
      findings.addAll(new RedundantWaits(lifted).run());
      findings.addAll(new RedundantNops(lifter.lift(routine)).run());
    }
    return findings;
  }
}
