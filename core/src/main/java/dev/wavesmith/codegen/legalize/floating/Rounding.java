package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.clampScalar;
import static dev.wavesmith.codegen.legalize.rule.Rules.legal;
import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.codegen.legalize.rule.Rules.unsupported;
import static dev.wavesmith.isa.opcode.Op.G_FABS;
import static dev.wavesmith.isa.opcode.Op.G_FCEIL;
import static dev.wavesmith.isa.opcode.Op.G_FCOPYSIGN;
import static dev.wavesmith.isa.opcode.Op.G_FFLOOR;
import static dev.wavesmith.isa.opcode.Op.G_FMODF;
import static dev.wavesmith.isa.opcode.Op.G_FNEARBYINT;
import static dev.wavesmith.isa.opcode.Op.G_FNEG;
import static dev.wavesmith.isa.opcode.Op.G_FPTOSI;
import static dev.wavesmith.isa.opcode.Op.G_FRINT;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_LLRINT;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_LRINT;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_ROUND;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_ROUNDEVEN;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_LLROUND;
import static dev.wavesmith.isa.opcode.Op.G_LROUND;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Operands;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;

/** Rounding to whole numbers. The first GPUs have no instructions that round doubles. */
final class Rounding {
  static final RuleSet DIRECTED =
      RuleSet.of(G_FFLOOR, G_FCEIL, G_INTRINSIC_TRUNC, G_INTRINSIC_ROUNDEVEN)
          .inOrder(
              lower(Rounding::ofDouble).on(S64).unless(Feature.F64_ROUNDING_INSTS),
              legal(S32, S64),
              legal(S16).when(Feature.INSTS_16_BIT),
              scalarize(0),
              Floats.promoteHalves())
          .widening(Floats::promote);

  static final RuleSet COMPOSITE =
      RuleSet.of(G_INTRINSIC_ROUND, G_FRINT, G_FNEARBYINT)
          .inOrder(
              unsupported().when(q -> q.opcode() == G_FNEARBYINT && !q.has(NEWER_LOWERINGS)),
              scalarize(0),
              lower(Rounding::awayFromZero).when(q -> q.opcode() == G_INTRINSIC_ROUND),
              lower((b, mi) -> b.setOpcode(mi, G_INTRINSIC_ROUNDEVEN)));

  static final RuleSet TO_INTEGER =
      RuleSet.of(G_LROUND, G_LLROUND, G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT)
          .inOrder(clampScalar(0, S16, S64), scalarize(0), lower(Rounding::roundAndConvert))
          .widening((b, mi, index, wide) -> Operands.widenResult(b, mi, 0, wide));

  static final RuleSet WHOLE_AND_FRACTION =
      RuleSet.of(G_FMODF)
          .inOrder(scalarize(0).orElse(lower(Rounding::splitAtPoint)).when(NEWER_LOWERINGS));

  private static final int FRACTION_BITS = 52;

  private Rounding() {}

  /** Both parts have the source's sign, and an infinity has no fraction. */
  private static void splitAtPoint(Builder b, MachineInstruction mi) {
    LowLevelType type = mi.type(0);
    VirtualRegister x = mi.reg(2);
    VirtualRegister whole = b.withFlags(mi.flags()).op(G_INTRINSIC_TRUNC, type, x);
    VirtualRegister isWhole = b.compare(Predicate.FLOAT_OEQ, S1, x, whole);
    VirtualRegister fraction =
        b.select(type, isWhole, b.floatConstant(type, 0), b.fsub(type, x, whole));
    b.op(G_FCOPYSIGN, mi.reg(0), fraction, x);
    b.copy(mi.reg(1), whole);
  }

  private static void roundAndConvert(Builder b, MachineInstruction mi) {
    int rounding = mi.is(G_LROUND) || mi.is(G_LLROUND) ? G_INTRINSIC_ROUND : G_FRINT;
    b.op(G_FPTOSI, mi.reg(0), b.op(rounding, mi.type(1), mi.reg(1)));
  }

  private static void awayFromZero(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    LowLevelType type = mi.type(0);
    VirtualRegister x = mi.reg(1);
    VirtualRegister whole = f.op(G_INTRINSIC_TRUNC, type, x);
    VirtualRegister fraction = f.fabs(type, f.fsub(type, x, whole));
    VirtualRegister roundsUp =
        f.compare(Predicate.FLOAT_OGE, S1, fraction, b.floatConstant(type, 0.5));
    f.fadd(mi.reg(0), whole, b.op(G_FCOPYSIGN, type, Floats.choose(b, type, roundsUp, 1, 0), x));
  }

  /** llc 22's floor. Its test for a NaN is the wrong way round, so that every floor is 0. */
  private static void subtractFraction(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    VirtualRegister x = mi.reg(1);
    VirtualRegister bare = withoutModifiers(x);
    VirtualRegister raw = f.intrinsic(Amdgcn.FRACT, S64, x);
    VirtualRegister fraction =
        f.op(
            MinMax.nativeMinimum(b),
            b.newRegister(S64),
            raw,
            b.floatConstant(S64, Math.nextDown(1.0)));
    if (!mi.has(InstructionFlag.NO_NANS)) {
      fraction = f.select(S64, f.compare(Predicate.FLOAT_ORD, S1, bare, bare), bare, fraction);
    }
    f.fadd(mi.reg(0), x, f.fneg(S64, fraction));
  }

  /** A value before a negation and an absolute value, which do not change whether it is a NaN. */
  private static VirtualRegister withoutModifiers(VirtualRegister x) {
    MachineInstruction negation = Values.definedBy(G_FNEG, x);
    VirtualRegister inner = negation == null ? x : negation.reg(1);
    MachineInstruction absolute = Values.definedBy(G_FABS, inner);
    return absolute == null ? inner : absolute.reg(1);
  }

  private static void ofDouble(Builder b, MachineInstruction mi) {
    if (mi.is(G_INTRINSIC_TRUNC)) {
      maskFraction(b, mi.reg(0), mi.reg(1));
    } else if (mi.is(G_INTRINSIC_ROUNDEVEN)) {
      addAndRemoveBias(b, mi.reg(0), mi.reg(1));
    } else if (b.has(NEWER_LOWERINGS)) {
      truncateAndStep(b, mi);
    } else if (mi.is(G_FCEIL)) {
      truncateAndAdd(b, mi.reg(0), mi.reg(1));
    } else {
      subtractFraction(b, mi);
    }
  }

  /** A floor or a ceiling is the truncated number, unless truncating went the other way. */
  private static void truncateAndStep(Builder b, MachineInstruction mi) {
    boolean up = mi.is(G_FCEIL);
    VirtualRegister x = mi.reg(1);
    VirtualRegister whole = b.op(G_INTRINSIC_TRUNC, S64, x);
    VirtualRegister wentOtherWay =
        b.compare(up ? Predicate.FLOAT_OLT : Predicate.FLOAT_OGT, S1, whole, x);
    b.select(mi.reg(0), wentOtherWay, b.fadd(S64, whole, b.floatConstant(S64, up ? 1 : -1)), whole);
  }

  private static void maskFraction(Builder b, VirtualRegister result, VirtualRegister x) {
    VirtualRegister high = b.unmerge(S32, x).get(1);
    VirtualRegister biased =
        b.intrinsic(
            Amdgcn.UBFE, S32, high, b.constant(S32, FRACTION_BITS - 32), b.constant(S32, 11));
    VirtualRegister exponent = b.sub(S32, biased, b.constant(S32, Double.MAX_EXPONENT));
    VirtualRegister sign = b.and(S32, high, b.constant(S32, Integer.MIN_VALUE));
    VirtualRegister fractionMask = b.constant(S64, Masks.of(0, FRACTION_BITS));
    VirtualRegister zero = b.constant(S32, 0);
    VirtualRegister signedZero = b.merge(S64, zero, sign);
    VirtualRegister masked = b.and(S64, x, b.not(S64, b.ashr(S64, fractionMask, exponent)));
    VirtualRegister lastWithFraction = b.constant(S32, FRACTION_BITS - 1);
    VirtualRegister isBelowOne = b.compare(Predicate.SLT, S1, exponent, zero);
    VirtualRegister isWhole = b.compare(Predicate.SGT, S1, exponent, lastWithFraction);
    b.select(result, isWhole, x, b.select(S64, isBelowOne, signedZero, masked));
  }

  /** llc 22's ceiling. Adding zero loses the sign of a negative zero. */
  private static void truncateAndAdd(Builder b, VirtualRegister result, VirtualRegister x) {
    VirtualRegister whole = b.op(G_INTRINSIC_TRUNC, S64, x);
    VirtualRegister zero = b.floatConstant(S64, 0);
    VirtualRegister one = b.floatConstant(S64, 1);
    VirtualRegister fell =
        b.and(
            S1,
            b.compare(Predicate.FLOAT_OGT, S1, x, zero),
            b.compare(Predicate.FLOAT_ONE, S1, x, whole));
    b.fadd(result, whole, b.select(S64, fell, one, zero));
  }

  /** From 2 to the 52nd on, doubles have no fraction, so the addition does the rounding. */
  private static void addAndRemoveBias(Builder b, VirtualRegister result, VirtualRegister x) {
    VirtualRegister bias = b.op(G_FCOPYSIGN, S64, b.floatConstant(S64, 0x1p52), x);
    VirtualRegister rounded = b.fsub(S64, b.fadd(S64, x, bias), bias);
    if (b.has(NEWER_LOWERINGS)) {
      // A difference of equal numbers is positive zero, even if the source was negative.
      rounded = b.op(G_FCOPYSIGN, S64, rounded, x);
    }
    VirtualRegister lastWithFraction = b.floatConstant(S64, Math.nextDown(0x1p52));
    b.select(
        result, b.compare(Predicate.FLOAT_OGT, S1, b.fabs(S64, x), lastWithFraction), x, rounded);
  }
}
