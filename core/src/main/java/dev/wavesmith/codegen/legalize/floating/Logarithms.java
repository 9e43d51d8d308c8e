package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.isa.opcode.Op.G_FLOG;
import static dev.wavesmith.isa.opcode.Op.G_FLOG10;
import static dev.wavesmith.isa.opcode.Op.G_FLOG2;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import org.jspecify.annotations.Nullable;

/** Logarithms. The GPU has the binary one, which takes no denormals: those are scaled up first. */
final class Logarithms {
  private static final int LOG2 = Amdgcn.LOG;
  private static final int SCALE_EXPONENT = 32;

  static final RuleSet BINARY =
      Floats.transcendental(G_FLOG2, LOG2).inOrder(lower(Logarithms::binary).on(S32), scalarize(0));

  static final RuleSet OTHER_BASES =
      RuleSet.of(G_FLOG, G_FLOG10)
          .inOrder(
              lower(Logarithms::ofHalf).on(S16), lower(Logarithms::ofSingle).on(S32), scalarize(0));

  /**
   * The logarithm of 2 in a base: as one number, as two that fused operations add up, and as two of
   * which the first has an exact product with an {@linkplain Floats#upperPart upper part}.
   */
  private record Base(double factor, float head, float tail, float shortHead, float longTail) {
    static final Base E =
        new Base(
            0x1.62e42fefa39efp-1, 0x1.62e42ep-1f, 0x1.efa39ep-25f, 0x1.62ep-1f, 0x1.0bfbe8p-15f);
    static final Base TEN =
        new Base(
            0x1.34413509f79ffp-2, 0x1.344134p-2f, 0x1.09f79ep-26f, 0x1.344p-2f, 0x1.3509f6p-18f);

    static Base of(MachineInstruction mi) {
      return mi.is(G_FLOG) ? E : TEN;
    }
  }

  private Logarithms() {}

  private static VirtualRegister isDenormal(Builder b, VirtualRegister x) {
    return b.compare(Predicate.FLOAT_OLT, S1, x, b.floatConstant(S32, Float.MIN_NORMAL));
  }

  private static VirtualRegister scaleUp(Builder f, VirtualRegister x, VirtualRegister isDenormal) {
    return f.fmul(S32, x, Floats.choose(f, S32, isDenormal, Math.scalb(1.0, SCALE_EXPONENT), 1));
  }

  private static void binary(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister x = mi.reg(1);
    if (!Denormals.mayReach(b, x)) {
      f.intrinsic(LOG2, mi.reg(0), x);
      return;
    }
    VirtualRegister isDenormal = isDenormal(b, x);
    VirtualRegister log = f.intrinsic(LOG2, S32, scaleUp(f, x, isDenormal));
    f.fsub(mi.reg(0), log, Floats.choose(f, S32, isDenormal, SCALE_EXPONENT, 0));
  }

  private static void ofHalf(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    double factor = Base.of(mi).factor;
    if (b.has(Feature.INSTS_16_BIT)) {
      f.fmul(mi.reg(0), f.op(G_FLOG2, S16, mi.reg(1)), b.floatConstant(S16, factor));
    } else {
      VirtualRegister log = f.intrinsic(LOG2, S32, b.fpext(S32, mi.reg(1)));
      b.fptrunc(mi.reg(0), f.fmul(b.newRegister(S32), log, b.floatConstant(S32, factor)));
    }
  }

  private static void ofSingle(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister x = mi.reg(1);
    VirtualRegister isDenormal = Denormals.mayReach(b, x) ? isDenormal(b, x) : null;
    VirtualRegister scaled = isDenormal == null ? x : scaleUp(f, x, isDenormal);
    if (Floats.mayApproximate(mi)) {
      // llc 22 corrects for the scaling, but takes the logarithm of the unscaled source.
      approximate(f, mi, b.has(NEWER_LOWERINGS) ? scaled : x, isDenormal);
      return;
    }
    VirtualRegister log = f.intrinsic(LOG2, S32, scaled);
    VirtualRegister result =
        b.has(Feature.FAST_FMAF) ? fusedProduct(b, mi, log) : splitProduct(b, mi, log);
    if (!mi.has(InstructionFlag.NO_NANS) || !mi.has(InstructionFlag.NO_INFS)) {
      VirtualRegister infinity = b.floatConstant(S32, Double.POSITIVE_INFINITY);
      VirtualRegister isFinite = f.compare(Predicate.FLOAT_OLT, S1, b.fabs(S32, log), infinity);
      result = f.select(S32, isFinite, result, log);
    }
    if (isDenormal == null) {
      b.copy(mi.reg(0), result);
    } else {
      VirtualRegister zero = b.floatConstant(S32, 0);
      VirtualRegister excess = b.floatConstant(S32, SCALE_EXPONENT * Base.of(mi).factor);
      f.fsub(mi.reg(0), result, f.select(S32, isDenormal, excess, zero));
    }
  }

  private static void approximate(
      Builder f, MachineInstruction mi, VirtualRegister x, @Nullable VirtualRegister isDenormal) {
    double factor = Base.of(mi).factor;
    VirtualRegister log = f.intrinsic(LOG2, S32, x);
    if (isDenormal == null) {
      f.fmul(mi.reg(0), log, f.floatConstant(S32, factor));
      return;
    }
    VirtualRegister offset = Floats.choose(f, S32, isDenormal, -SCALE_EXPONENT * factor, 0);
    if (f.has(Feature.FAST_FMAF)) {
      f.fma(mi.reg(0), log, f.floatConstant(S32, factor), offset);
    } else {
      Floats.multiplyAdd(f, mi.reg(0), log, f.floatConstant(S32, factor), offset);
    }
  }

  private static VirtualRegister fusedProduct(
      Builder b, MachineInstruction mi, VirtualRegister log) {
    Builder f = Floats.unfused(b, mi);
    Base base = Base.of(mi);
    VirtualRegister head = f.floatConstant(S32, base.head);
    VirtualRegister tail = f.floatConstant(S32, base.tail);
    VirtualRegister product = f.fmul(S32, log, head);
    VirtualRegister lost = f.fma(S32, log, head, f.fneg(S32, product));
    return f.fadd(S32, product, f.fma(S32, log, tail, lost));
  }

  private static VirtualRegister splitProduct(
      Builder b, MachineInstruction mi, VirtualRegister log) {
    Builder f = Floats.unfused(b, mi);
    Base base = Base.of(mi);
    VirtualRegister head = b.floatConstant(S32, base.shortHead);
    VirtualRegister tail = b.floatConstant(S32, base.longTail);
    VirtualRegister upper = Floats.upperPart(b, log);
    VirtualRegister lower = Floats.steps(b, mi).fsub(S32, log, upper);
    VirtualRegister sum = Floats.multiplyAdd(f, S32, upper, tail, f.fmul(S32, lower, tail));
    sum = Floats.multiplyAdd(f, S32, lower, head, sum);
    return Floats.multiplyAdd(f, S32, upper, head, sum);
  }
}
