package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.isa.opcode.Op.G_FCOPYSIGN;
import static dev.wavesmith.isa.opcode.Op.G_FEXP;
import static dev.wavesmith.isa.opcode.Op.G_FEXP2;
import static dev.wavesmith.isa.opcode.Op.G_FLDEXP;
import static dev.wavesmith.isa.opcode.Op.G_FPTOSI_SAT;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_ROUNDEVEN;
import static dev.wavesmith.machine.LowLevelType.S1;
import static dev.wavesmith.machine.LowLevelType.S32;
import static dev.wavesmith.machine.LowLevelType.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.Rule;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;

/**
 * Exponentials of doubles, for which the GPU has no instruction. The argument is split into a power
 * of two and a small rest, whose exponential is a Taylor series.
 */
final class DoubleExponentials {
  static final Rule RULE = lower(DoubleExponentials::bySeries).on(S64).when(NEWER_LOWERINGS);

  /** The rest is at most half the logarithm of 2, and its next term less than 2 to the -57th. */
  private static final int DEGREE = 13;

  /** In every base, the powers of arguments beyond this are zero or infinite. */
  private static final double LIMIT = 1100;

  /** A base, by its logarithm of 2 as a head and a tail, and by its own natural logarithm. */
  private record Base(double head, double tail, double natural) {
    static final Base TWO = new Base(1, 0, 0x1.62e42fefa39efp-1);
    static final Base E = new Base(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56, 1);
    static final Base TEN =
        new Base(0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59, 0x1.26bb1bbb55516p1);
  }

  private DoubleExponentials() {}

  private static void bySeries(Builder b, MachineInstruction mi) {
    Base base = mi.is(G_FEXP2) ? Base.TWO : mi.is(G_FEXP) ? Base.E : Base.TEN;
    VirtualRegister x = mi.reg(1);
    // A NaN fails the comparison, and stays in the rest.
    VirtualRegister limit = b.floatConstant(S64, LIMIT);
    VirtualRegister isBeyond = b.compare(Predicate.FLOAT_OGT, S1, b.fabs(S64, x), limit);
    VirtualRegister bounded = b.select(S64, isBeyond, b.op(G_FCOPYSIGN, S64, limit, x), x);

    VirtualRegister twos = b.op(G_INTRINSIC_ROUNDEVEN, S64, times(b, bounded, 1 / base.head));
    VirtualRegister rest = b.fma(S64, twos, b.floatConstant(S64, -base.head), bounded);
    if (base.tail != 0) {
      rest = b.fma(S64, twos, b.floatConstant(S64, -base.tail), rest);
    }
    VirtualRegister power = series(b, times(b, rest, base.natural));
    b.op(G_FLDEXP, mi.reg(0), power, b.op(G_FPTOSI_SAT, S32, twos));
  }

  private static VirtualRegister series(Builder b, VirtualRegister x) {
    double factorial = 1;
    for (int n = 2; n <= DEGREE; n++) {
      factorial *= n;
    }
    VirtualRegister sum = b.floatConstant(S64, 1 / factorial);
    for (int n = DEGREE; n > 0; n--) {
      factorial /= n;
      sum = b.fma(S64, sum, x, b.floatConstant(S64, 1 / factorial));
    }
    return sum;
  }

  private static VirtualRegister times(Builder b, VirtualRegister x, double factor) {
    return factor == 1 ? x : b.fmul(S64, x, b.floatConstant(S64, factor));
  }
}
