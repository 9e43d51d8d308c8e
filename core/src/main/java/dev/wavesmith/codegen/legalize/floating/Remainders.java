package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.isa.opcode.Op.G_FCOPYSIGN;
import static dev.wavesmith.isa.opcode.Op.G_FDIV;
import static dev.wavesmith.isa.opcode.Op.G_FFREXP;
import static dev.wavesmith.isa.opcode.Op.G_FLDEXP;
import static dev.wavesmith.isa.opcode.Op.G_FREM;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_ROUNDEVEN;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.machine.LowLevelType.S1;
import static dev.wavesmith.machine.LowLevelType.S16;
import static dev.wavesmith.machine.LowLevelType.S32;
import static dev.wavesmith.machine.LowLevelType.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/**
 * The remainder of a division, which is exact however large the quotient is. It is found by long
 * division in doubles. Code at this stage has no loops, so the steps cover the type's whole range.
 */
final class Remainders {
  static final RuleSet RULES =
      RuleSet.of(G_FREM)
          .inOrder(
              scalarize(0),
              lower(Remainders::expand).on(S16, S32, S64).when(NEWER_LOWERINGS),
              Floats.promoteHalves(),
              lower(Remainders::fromRoundedQuotient).on(S16, S32, S64))
          .widening(Floats::promote);

  /** A product with the divisor's reciprocal gives a digit of this size to well within one half. */
  private static final int DIGIT_BITS = 48;

  private Remainders() {}

  private static void expand(Builder b, MachineInstruction mi) {
    if (Floats.mayApproximate(mi)) {
      fromRoundedQuotient(b, mi);
    } else if (mi.type(0).equals(S64)) {
      byLongDivision(b, mi.reg(0), mi.reg(1), mi.reg(2), exponentRange(S64));
    } else {
      VirtualRegister x = b.fpext(S64, mi.reg(1));
      VirtualRegister y = b.fpext(S64, mi.reg(2));
      VirtualRegister wide = byLongDivision(b, S64, x, y, exponentRange(mi.type(0)));
      // Nothing is rounded, so a half can take the short way down.
      b.withFlags(InstructionFlag.APPROXIMATE_FUNCTIONS.bit()).fptrunc(mi.reg(0), wide);
    }
  }

  /** The distance between the exponents of a type's largest number and its smallest denormal. */
  private static int exponentRange(LowLevelType type) {
    return type.equals(S16) ? 15 + 24 : type.equals(S32) ? 127 + 149 : 1023 + 1074;
  }

  /** This is wrong once the quotient has more bits than the type. */
  private static void fromRoundedQuotient(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    LowLevelType type = mi.type(0);
    VirtualRegister times = f.op(G_INTRINSIC_TRUNC, type, f.op(G_FDIV, type, mi.reg(1), mi.reg(2)));
    f.fma(mi.reg(0), f.fneg(type, times), mi.reg(2), mi.reg(1));
  }

  /**
   * Each step takes off the nearest multiple of the scaled divisor. What is left is smaller than
   * that divisor and has no lower bits, so the fused operation computes it without rounding.
   */
  private static VirtualRegister byLongDivision(
      Builder b, Destination result, VirtualRegister x, VirtualRegister y, int range) {
    VirtualRegister dividend = b.fabs(S64, x);
    VirtualRegister divisor = b.fabs(S64, y);
    MachineInstruction parts = b.multi(G_FFREXP, List.of(S64, S32), divisor);
    VirtualRegister lastExponent = parts.reg(1);
    VirtualRegister mantissa = parts.reg(0);
    VirtualRegister reciprocal = Quotients.refinedReciprocal(b, mantissa, b.fneg(S64, mantissa));
    VirtualRegister exponent = b.multi(G_FFREXP, List.of(S64, S32), dividend).reg(1);
    VirtualRegister rest = dividend;
    for (int done = 0; done < range; done += DIGIT_BITS) {
      VirtualRegister lowered = b.sub(S32, exponent, b.constant(S32, DIGIT_BITS));
      exponent = b.op(G_SMAX, S32, lowered, lastExponent);
      VirtualRegister scaled = b.op(G_FLDEXP, S64, rest, b.sub(S32, b.constant(S32, 0), exponent));
      VirtualRegister digit = b.op(G_INTRINSIC_ROUNDEVEN, S64, b.fmul(S64, scaled, reciprocal));
      VirtualRegister unit = b.op(G_FLDEXP, S64, mantissa, exponent);
      rest = b.fma(S64, b.fneg(S64, digit), unit, rest);
    }
    VirtualRegister overshot = b.compare(Predicate.FLOAT_OLT, S1, rest, b.floatConstant(S64, 0));
    VirtualRegister magnitude = b.select(S64, overshot, b.fadd(S64, rest, divisor), rest);
    VirtualRegister isSmaller = b.compare(Predicate.FLOAT_OLT, S1, dividend, divisor);
    return b.select(result, isSmaller, x, b.op(G_FCOPYSIGN, S64, magnitude, x));
  }
}
