package dev.wavesmith.codegen.legalize.integer;

import dev.wavesmith.codegen.legalize.rule.RuleSet;
import java.util.List;

/** The rule sets of this package. */
public final class IntegerRules {
  public static final List<RuleSet> RULES =
      List.of(
          Sums.PLAIN,
          Sums.WITH_CARRY,
          Sums.WITH_SIGNED_OVERFLOW,
          Saturation.UNSIGNED_SUMS,
          Saturation.SIGNED_SUMS,
          Saturation.SHIFTS,
          Products.LOW_HALF,
          Products.HIGH_HALF,
          Products.WITH_OVERFLOW,
          Division.RULES,
          Bitwise.LOGIC,
          Bitwise.SELECT,
          Shifts.RULES,
          Rotations.FUNNEL_SHIFTS,
          Rotations.ROTATES,
          BitCounts.POPULATION,
          BitCounts.SIGNS,
          BitCounts.ZEROS,
          BitCounts.ZEROS_OF_NONZERO,
          Reversals.BYTES,
          Reversals.BITS,
          BitFields.SIGN_EXTENSION,
          BitFields.EXTRACTS,
          Comparisons.RULES,
          Comparisons.THREE_WAY,
          Extremes.RULES,
          Extremes.DISTANCE,
          Reductions.RULES);

  private IntegerRules() {}
}
