package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.narrowWiderTo;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.widenNarrowerTo;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_FCOPYSIGN;
import static dev.wavesmith.isa.opcode.Op.G_FEXP2;
import static dev.wavesmith.isa.opcode.Op.G_FLOG2;
import static dev.wavesmith.isa.opcode.Op.G_FPOW;
import static dev.wavesmith.isa.opcode.Op.G_FPOWI;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_SITOFP;
import static dev.wavesmith.machine.LowLevelType.S1;
import static dev.wavesmith.machine.LowLevelType.S16;
import static dev.wavesmith.machine.LowLevelType.S32;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;

/** Powers, as the exponential of a multiple of the base's logarithm. */
final class Powers {
  private static final int LEGACY_PRODUCT = Amdgcn.FMUL_LEGACY;

  static final RuleSet REAL =
      RuleSet.of(G_FPOW)
          .inOrder(
              scalarize(0),
              widenNarrowerTo(0, S32)
                  .orElse(lower(Powers::ofAnyBase).on(S32))
                  .when(NEWER_LOWERINGS),
              Floats.promoteHalves(),
              lower(Powers::ofPositiveBase).on(S16, S32))
          .widening(Floats::promote);

  static final RuleSet INTEGER =
      RuleSet.of(G_FPOWI)
          .inOrder(
              scalarize(0)
                  .orElse(widenNarrowerTo(0, S32))
                  .orElse(lower(Powers::withSignFromLowBit).on(S32))
                  .when(NEWER_LOWERINGS),
              Floats.promoteHalves(),
              narrowWiderTo(0, S32),
              lower(Powers::asRealPower))
          .widening(Floats::promote);

  private Powers() {}

  /** A negative base has a power only for a whole exponent, and keeps its sign for an odd one. */
  private static void ofAnyBase(Builder b, MachineInstruction mi) {
    VirtualRegister x = mi.reg(1);
    VirtualRegister y = mi.reg(2);
    VirtualRegister isWhole = isWhole(b, y);
    VirtualRegister isEven = isWhole(b, b.fmul(S32, y, b.floatConstant(S32, 0.5)));
    VirtualRegister power = signed(b, mi, y, b.and(S1, isWhole, b.not(S1, isEven)));
    if (mi.has(InstructionFlag.NO_NANS)) {
      b.copy(mi.reg(0), power);
      return;
    }
    VirtualRegister isNegativeAndFinite =
        b.and(
            S1,
            b.compare(Predicate.FLOAT_OLT, S1, x, b.floatConstant(S32, 0)),
            b.compare(Predicate.FLOAT_OGT, S1, x, b.floatConstant(S32, Double.NEGATIVE_INFINITY)));
    VirtualRegister hasNoPower = b.and(S1, isNegativeAndFinite, b.not(S1, isWhole));
    b.select(mi.reg(0), hasNoPower, b.floatConstant(S32, Double.NaN), power);
  }

  private static VirtualRegister isWhole(Builder b, VirtualRegister x) {
    return b.compare(Predicate.FLOAT_OEQ, S1, b.op(G_INTRINSIC_TRUNC, S32, x), x);
  }

  /** A large odd exponent becomes even as a single, so the integer says what the sign is. */
  private static void withSignFromLowBit(Builder b, MachineInstruction mi) {
    VirtualRegister isOdd = b.resize(G_ANYEXT, S1, mi.reg(2));
    b.copy(mi.reg(0), signed(b, mi, b.op(G_SITOFP, S32, mi.reg(2)), isOdd));
  }

  /** The power of the base's magnitude, with the base's sign if the exponent is odd. */
  private static VirtualRegister signed(
      Builder b, MachineInstruction mi, VirtualRegister y, VirtualRegister isOdd) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister x = mi.reg(1);
    VirtualRegister magnitude = exponential(f, S32, b.fabs(S32, x), y);
    return b.select(S32, isOdd, b.op(G_FCOPYSIGN, S32, magnitude, x), magnitude);
  }

  /** In the legacy product zero times anything is zero, so that anything to the zeroth is 1. */
  private static VirtualRegister exponential(
      Builder f, Destination result, VirtualRegister x, VirtualRegister y) {
    return f.op(G_FEXP2, result, f.intrinsic(LEGACY_PRODUCT, S32, f.op(G_FLOG2, S32, x), y));
  }

  /** llc 22's power, which is a NaN for every negative base. */
  private static void ofPositiveBase(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    if (mi.type(0).equals(S32)) {
      exponential(f, mi.reg(0), mi.reg(1), mi.reg(2));
      return;
    }
    VirtualRegister log = f.fpext(S32, f.op(G_FLOG2, S16, mi.reg(1)));
    VirtualRegister product = f.intrinsic(LEGACY_PRODUCT, S32, log, f.fpext(S32, mi.reg(2)));
    f.op(G_FEXP2, mi.reg(0), b.fptrunc(S16, product));
  }

  private static void asRealPower(Builder b, MachineInstruction mi) {
    b.withFlags(mi.flags()).op(G_FPOW, mi.reg(0), mi.reg(1), b.op(G_SITOFP, mi.type(0), mi.reg(2)));
  }
}
