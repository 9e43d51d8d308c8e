package dev.wavesmith.rules.hazard;

import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/** On gfx11 the result of a transcendental is not always there when a VALU reads it. */
final class TransUseHazard extends StaleSourceHazard {
  static final int SAFE_VALUS = 6;
  private static final int SAFE_TRANSCENDENTALS = 2;

  /** A state counts the VALUs between in its low bits, and the transcendentals in these units. */
  private static final int ONE_TRANSCENDENTAL = 8;

  TransUseHazard() {
    super(
        new Heading(
            "trans-use",
            Chips.TRANS_USE_BUG,
            Standing.NEEDED,
            List.of(Reference.MESA_ACO, Reference.LLVM_22),
            "The result of a transcendental may be read by a VALU only after 6 VALUs, 2"
                + " transcendentals, a memory instruction or a wait for va_vdst."),
        Kind.TRANS);
  }

  @Override
  int reach(boolean thorough) {
    return SAFE_VALUS;
  }

  @Override
  boolean mayMatch(MachineInstruction second, Search search) {
    return freshSources(Kind.TRANS, second, search) > 0;
  }

  @Override
  int step(int state, MachineInstruction earlier, MachineInstruction second) {
    if (RdnaHazards.drainsValu(earlier)) {
      return Pattern.SAFE;
    }
    boolean transcendental = Kind.TRANS.has(earlier);
    if (transcendental && sourceWrittenBy(earlier, second) != null) {
      return Pattern.FOUND;
    }
    int next =
        state + Clock.VALU_INSTRUCTIONS.ticks(earlier) + (transcendental ? ONE_TRANSCENDENTAL : 0);
    return next % ONE_TRANSCENDENTAL >= SAFE_VALUS
            || next / ONE_TRANSCENDENTAL >= SAFE_TRANSCENDENTALS
        ? Pattern.SAFE
        : next;
  }
}
