package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenToPowerOfTwo;
import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_RCP_IFLAG;
import static dev.wavesmith.isa.opcode.Op.G_FPTOUI;
import static dev.wavesmith.isa.opcode.Op.G_SDIV;
import static dev.wavesmith.isa.opcode.Op.G_SDIVREM;
import static dev.wavesmith.isa.opcode.Op.G_SREM;
import static dev.wavesmith.isa.opcode.Op.G_UDIV;
import static dev.wavesmith.isa.opcode.Op.G_UDIVREM;
import static dev.wavesmith.isa.opcode.Op.G_UITOFP;
import static dev.wavesmith.isa.opcode.Op.G_UMULH;
import static dev.wavesmith.isa.opcode.Op.G_UREM;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import org.jspecify.annotations.Nullable;

/**
 * Quotients and remainders, which no GPU computes. A floating-point reciprocal, refined in
 * integers, gives a quotient that is at most two too small, and two comparisons correct it.
 */
final class Division {
  static final RuleSet RULES =
      RuleSet.of(G_UDIV, G_UREM, G_UDIVREM, G_SDIV, G_SREM, G_SDIVREM)
          .inOrder(
              lower(Division::expand).on(S32, S64),
              clampScalar(0, S32, S64),
              widenToPowerOfTwo(0),
              scalarize(0))
          .widening(
              (b, mi, index, wide) ->
                  Widening.extending(Widening.extension(isSigned(mi)), b, mi, index, wide));

  /** Just under 2 to the 32nd, so that the scaled reciprocal is never too large. */
  private static final double SCALE = 0x1.fffffcp31;

  /** The registers that take the results that are wanted. */
  record Results(@Nullable VirtualRegister quotient, @Nullable VirtualRegister remainder) {}

  private Division() {}

  private static boolean isSigned(MachineInstruction mi) {
    return mi.is(G_SDIV) || mi.is(G_SREM) || mi.is(G_SDIVREM);
  }

  private static void expand(Builder b, MachineInstruction mi) {
    int defs = mi.defCount();
    Results results =
        new Results(
            mi.is(G_UREM) || mi.is(G_SREM) ? null : mi.reg(0),
            mi.is(G_UDIV) || mi.is(G_SDIV) ? null : mi.reg(defs - 1));
    if (isSigned(mi)) {
      signed(b, results, mi.reg(defs), mi.reg(defs + 1));
    } else {
      unsigned(b, results, mi.reg(defs), mi.reg(defs + 1));
    }
  }

  /** Divides the magnitudes. The remainder has the dividend's sign. */
  private static void signed(Builder b, Results results, VirtualRegister x, VirtualRegister y) {
    LowLevelType type = x.genericType();
    VirtualRegister signBit = b.constant(S32, type.bits() - 1);
    VirtualRegister xSign = b.ashr(type, x, signBit);
    VirtualRegister ySign = b.ashr(type, y, signBit);
    VirtualRegister xLess = b.add(type, x, xSign);
    VirtualRegister yLess = b.add(type, y, ySign);
    VirtualRegister quotient = b.newRegister(type);
    VirtualRegister remainder = b.newRegister(type);
    unsigned(
        b,
        new Results(
            results.quotient == null ? null : quotient,
            results.remainder == null ? null : remainder),
        b.xor(type, xLess, xSign),
        b.xor(type, yLess, ySign));
    if (results.quotient != null) {
      VirtualRegister sign = b.xor(type, xSign, ySign);
      b.sub(results.quotient, b.xor(type, quotient, sign), sign);
    }
    if (results.remainder != null) {
      b.sub(results.remainder, b.xor(type, remainder, xSign), xSign);
    }
  }

  private static void unsigned(Builder b, Results results, VirtualRegister x, VirtualRegister y) {
    if (x.genericType().equals(S64)) {
      LongDivision.divide(b, results, x, y);
      return;
    }
    VirtualRegister quotient = b.op(G_UMULH, S32, x, reciprocal(b, y));
    VirtualRegister remainder = b.sub(S32, x, b.mul(S32, quotient, y));
    VirtualRegister one = b.constant(S32, 1);

    VirtualRegister tooSmall = b.compare(Predicate.UGE, S1, remainder, y);
    if (results.quotient != null) {
      quotient = b.select(S32, tooSmall, b.add(S32, quotient, one), quotient);
    }
    remainder = b.select(S32, tooSmall, b.sub(S32, remainder, y), remainder);

    tooSmall = b.compare(Predicate.UGE, S1, remainder, y);
    if (results.quotient != null) {
      b.select(results.quotient, tooSmall, b.add(S32, quotient, one), quotient);
    }
    if (results.remainder != null) {
      b.select(results.remainder, tooSmall, b.sub(S32, remainder, y), remainder);
    }
  }

  /** 2 to the 32nd over {@code y}, after one step of Newton's method. */
  private static VirtualRegister reciprocal(Builder b, VirtualRegister y) {
    VirtualRegister rough = b.op(G_AMDGPU_RCP_IFLAG, S32, b.op(G_UITOFP, S32, y));
    VirtualRegister estimate = b.op(G_FPTOUI, S32, b.fmul(S32, rough, b.floatConstant(S32, SCALE)));
    VirtualRegister error = b.mul(S32, b.sub(S32, b.constant(S32, 0), y), estimate);
    return b.add(S32, estimate, b.op(G_UMULH, S32, estimate, error));
  }
}
