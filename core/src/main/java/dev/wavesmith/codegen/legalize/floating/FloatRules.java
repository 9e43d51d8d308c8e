package dev.wavesmith.codegen.legalize.floating;

import dev.wavesmith.codegen.legalize.rule.RuleSet;
import java.util.List;

/** The rule sets of this package. */
public final class FloatRules {
  public static final List<RuleSet> RULES =
      List.of(
          Arithmetic.NATIVE,
          Arithmetic.DIFFERENCE,
          Arithmetic.UNFUSED_MULTIPLY_ADD,
          Signs.CHANGE,
          Signs.COPY_SIGN,
          Quotients.DIVISION,
          Remainders.RULES,
          SquareRoots.RULES,
          Rounding.DIRECTED,
          Rounding.WHOLE_AND_FRACTION,
          Rounding.COMPOSITE,
          Rounding.TO_INTEGER,
          Logarithms.BINARY,
          Logarithms.OTHER_BASES,
          Exponentials.BINARY,
          Exponentials.OTHER_BASES,
          Powers.REAL,
          Powers.INTEGER,
          Trigonometry.RULES,
          Exponents.SCALE,
          Exponents.SPLIT,
          MinMax.OF_NUMBERS,
          MinMax.PROPAGATING_NANS,
          Tests.COMPARE,
          Tests.CLASSIFY,
          Precision.EXTEND,
          Precision.TRUNCATE,
          Precision.TRUNCATE_WITH_MODE,
          IntegerConversions.TO_FLOAT,
          IntegerConversions.FROM_FLOAT,
          SaturatingConversions.RULES);

  private FloatRules() {}
}
