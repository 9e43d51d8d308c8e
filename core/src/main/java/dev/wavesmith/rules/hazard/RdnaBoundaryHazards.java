package dev.wavesmith.rules.hazard;

import static dev.wavesmith.rules.hazard.Operands.NONE;

import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.rules.Standing;
import java.util.List;

/**
 * What {@link BoundaryHazard} is to the older GPUs, from gfx10 on. These hazards end with VALUs or
 * a wait, so the time that a jump takes does not count.
 */
final class RdnaBoundaryHazards {
  static final List<Hazard> ALL =
      List.of(
          leavingAfter("vmem-at-return", Chips.VMEM_TO_SCALAR_WRITE_BUG, Kind.VMEM_OR_DS)
              .that(jump -> !jump.has(Trait.CALL)) // A callee starts with a wait for everything.
              .endedBy(RdnaHazards::releasesMemorySources)
              .fixWith(DependencyWait.VM_VSRC),
          leavingAfter("trans-use-at-boundary", Chips.TRANS_USE_BUG, Kind.TRANS)
              .endedBy(RdnaHazards::drainsValu)
              .safeAfter(TransUseHazard.SAFE_VALUS, Clock.VALU_INSTRUCTIONS)
              .fixWith(DependencyWait.VA_VDST),
          leavingAfter("background-wmma-at-boundary", Chips.GFX1250, Kind.BACKGROUND_WMMA)
              .safeAfter(
                  pair -> CoexecutionHazards.longestShadow(pair) + 1,
                  CoexecutionHazards.LONGEST_SHADOW + 1,
                  Clock.VALU_INSTRUCTIONS)
              .lookingPastMatches()
              .fixWith(PlainCure.VECTOR_NOPS),
          leavingAfter("wmma-at-boundary", Chips.FROM_GFX11, Kind.WMMA)
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS),
          leavingAfter("trans-at-boundary", Chips.GFX1250, Kind.TRANS)
              .safeAfter(1, Clock.VALU_INSTRUCTIONS)
              .fixWith(PlainCure.VECTOR_NOPS));

  private RdnaBoundaryHazards() {}

  private static PairHazard.Builder leavingAfter(String name, Chips chips, Kind first) {
    return PairHazard.named(name, "No hazard may reach past a call or a return.")
        .on(chips)
        .standing(Standing.MISSED_BY_LLVM)
        .first(first, NONE)
        .then(Kind.LEAVING, NONE);
  }
}
