package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.isa.opcode.Op.G_FEXP;
import static dev.wavesmith.isa.opcode.Op.G_FEXP10;
import static dev.wavesmith.isa.opcode.Op.G_FEXP2;
import static dev.wavesmith.isa.opcode.Op.G_FLDEXP;
import static dev.wavesmith.isa.opcode.Op.G_FPTOSI;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_ROUNDEVEN;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;

/**
 * Exponentials. The GPU has the binary exponential, which gives no denormals: where one is due, the
 * argument is raised and the result scaled down.
 */
final class Exponentials {
  private static final int EXP2 = Amdgcn.EXP2;

  static final RuleSet BINARY =
      Floats.transcendental(G_FEXP2, EXP2)
          .inOrder(lower(Exponentials::binary).on(S32), DoubleExponentials.RULE, scalarize(0));

  static final RuleSet OTHER_BASES =
      RuleSet.of(G_FEXP, G_FEXP10)
          .inOrder(
              lower(Exponentials::inOtherBase).on(S16, S32), DoubleExponentials.RULE, scalarize(0));

  /** A number as a head, and the much smaller tail that the head lacks. */
  private record Sum(float head, float tail) {}

  /**
   * The binary logarithm of a base, and the arguments at which its powers leave single precision.
   *
   * @param split a head that has an exact product with an {@linkplain Floats#upperPart upper part}
   * @param raise what is added to an argument below {@code denormal}; {@code lower} undoes it
   */
  private record Base(
      Sum full,
      Sum split,
      float underflow,
      float overflow,
      float denormal,
      float raise,
      float lower) {
    static final Base E =
        new Base(
            new Sum(0x1.715476p0f, 0x1.4ae0bep-26f),
            new Sum(0x1.714p0f, 0x1.47652ap-12f),
            -0x1.9d1dap6f,
            0x1.62e43p6f,
            -0x1.5d58ap6f,
            64,
            0x1.969d48p-93f);
    static final Base TEN =
        new Base(
            new Sum(0x1.a934fp1f, 0x1.2f346ep-24f),
            new Sum(0x1.a92p1f, 0x1.4f0978p-11f),
            -0x1.66d3e8p5f,
            0x1.344136p5f,
            -0x1.2f703p5f,
            32,
            0x1.9f623ep-107f);

    static Base of(MachineInstruction mi) {
      return mi.is(G_FEXP) ? E : TEN;
    }
  }

  private Exponentials() {}

  private static void binary(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister x = mi.reg(1);
    if (!Denormals.mayBeDue(b, x)) {
      f.intrinsic(EXP2, mi.reg(0), x);
      return;
    }
    VirtualRegister isLow =
        f.compare(Predicate.FLOAT_OLT, S1, x, b.floatConstant(S32, Float.MIN_EXPONENT));
    VirtualRegister raised =
        f.intrinsic(EXP2, S32, f.fadd(S32, x, Floats.choose(f, S32, isLow, 64, 0)));
    f.fmul(mi.reg(0), raised, Floats.choose(f, S32, isLow, 0x1p-64, 1));
  }

  private static void inOtherBase(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    boolean half = mi.type(0).equals(S16);
    if (!Floats.mayApproximate(mi)) {
      if (half) {
        VirtualRegister x = f.fpext(S32, mi.reg(1));
        f.fptrunc(mi.reg(0), scaledArgument(f, b.newRegister(S32), x, Base.of(mi).full.head));
      } else {
        accurate(b, mi);
      }
    } else if (half || !Denormals.mayBeDue(b, mi.reg(1))) {
      approximate(f, mi, mi.reg(0), mi.reg(1));
    } else {
      Base base = Base.of(mi);
      Builder choosing = mi.is(G_FEXP) ? f : b;
      VirtualRegister x = mi.reg(1);
      VirtualRegister isLow =
          choosing.compare(Predicate.FLOAT_OLT, S1, x, b.floatConstant(S32, base.denormal));
      VirtualRegister raised = f.fadd(S32, x, b.floatConstant(S32, base.raise));
      VirtualRegister result = approximate(f, mi, S32, choosing.select(S32, isLow, raised, x));
      choosing.select(
          mi.reg(0), isLow, f.fmul(S32, result, b.floatConstant(S32, base.lower)), result);
    }
  }

  private static VirtualRegister approximate(
      Builder f, MachineInstruction mi, Destination result, VirtualRegister x) {
    if (mi.is(G_FEXP)) {
      return scaledArgument(f, result, x, Base.E.full.head);
    }
    LowLevelType type = x.genericType();
    VirtualRegister head = f.floatConstant(type, Base.TEN.split.head);
    VirtualRegister ofTail = scaledArgument(f, type, x, Base.TEN.split.tail);
    return f.fmul(result, exp2(f, type, f.fmul(type, x, head)), ofTail);
  }

  private static VirtualRegister scaledArgument(
      Builder f, Destination result, VirtualRegister x, float factor) {
    LowLevelType type = x.genericType();
    return exp2(f, result, f.fmul(type, x, f.floatConstant(type, factor)));
  }

  private static VirtualRegister exp2(Builder f, Destination result, VirtualRegister x) {
    return x.genericType().equals(S32) ? f.intrinsic(EXP2, result, x) : f.op(G_FEXP2, result, x);
  }

  /** Takes the argument to base 2 in double length, and applies its whole part as an exponent. */
  private static void accurate(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    Base base = Base.of(mi);
    VirtualRegister x = mi.reg(1);
    VirtualRegister high;
    VirtualRegister low;
    if (b.has(Feature.FAST_FMAF)) {
      VirtualRegister head = b.floatConstant(S32, base.full.head);
      high = f.fmul(S32, x, head);
      VirtualRegister lost = f.fma(S32, x, head, f.fneg(S32, high));
      low = f.fma(S32, x, b.floatConstant(S32, base.full.tail), lost);
    } else {
      VirtualRegister upper = Floats.upperPart(b, x);
      VirtualRegister lower = f.fsub(S32, x, upper);
      VirtualRegister head = b.floatConstant(S32, base.split.head);
      high = f.fmul(S32, upper, head);
      VirtualRegister tail = b.floatConstant(S32, base.split.tail);
      VirtualRegister ofLower = Floats.multiplyAdd(f, S32, lower, head, f.fmul(S32, lower, tail));
      low = Floats.multiplyAdd(f, S32, upper, tail, ofLower);
    }
    VirtualRegister whole = f.op(G_INTRINSIC_ROUNDEVEN, S32, high);
    VirtualRegister fraction = f.fadd(S32, Floats.unfused(b, mi).fsub(S32, high, whole), low);
    VirtualRegister exponent = b.op(G_FPTOSI, S32, whole);
    VirtualRegister result = f.op(G_FLDEXP, S32, f.intrinsic(EXP2, S32, fraction), exponent);
    b.copy(mi.reg(0), saturate(b, mi, result));
  }

  /** Gives zero and infinity for arguments out of range. */
  private static VirtualRegister saturate(
      Builder b, MachineInstruction mi, VirtualRegister result) {
    Base base = Base.of(mi);
    VirtualRegister x = mi.reg(1);
    VirtualRegister least = b.floatConstant(S32, base.underflow);
    VirtualRegister zero = b.floatConstant(S32, 0);
    VirtualRegister finite =
        b.select(S32, b.compare(Predicate.FLOAT_OLT, S1, x, least), zero, result);
    if (mi.has(InstructionFlag.NO_INFS)) {
      return finite;
    }
    VirtualRegister overflows =
        b.compare(Predicate.FLOAT_OGT, S1, x, b.floatConstant(S32, base.overflow));
    return Floats.steps(b, mi)
        .select(S32, overflows, b.floatConstant(S32, Double.POSITIVE_INFINITY), finite);
  }
}
