package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.isa.opcode.Op.G_FLDEXP;
import static dev.wavesmith.isa.opcode.Op.G_FSQRT;
import static dev.wavesmith.isa.opcode.Op.G_IS_FPCLASS;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/** Square roots. The GPU's are good to about one unit, and take no denormals. */
public final class SquareRoots {
  private static final int ROOT = Amdgcn.SQRT;
  private static final int RECIPROCAL_ROOT = Amdgcn.RSQ;

  static final RuleSet RULES =
      Floats.transcendental(G_FSQRT, ROOT)
          .inOrder(
              lower(SquareRoots::ofSingle).on(S32),
              lower(SquareRoots::ofDouble).on(S64),
              scalarize(0));

  private SquareRoots() {}

  /** Expands {@code llvm.amdgcn.rsq.clamp}, which gfx8 dropped, or leaves it where it exists. */
  public static void clampReciprocalRoot(Builder b, MachineInstruction mi) {
    if (!b.has(Feature.GFX8_INSTS)) {
      return;
    }
    LowLevelType type = mi.type(0);
    Unsupported.unless(type.equals(S32) || type.equals(S64));
    Builder f = Floats.steps(b, mi);
    double largest = type.equals(S32) ? Float.MAX_VALUE : Double.MAX_VALUE;
    VirtualRegister root = f.intrinsic(RECIPROCAL_ROOT, type, mi.reg(2));
    VirtualRegister capped =
        f.op(MinMax.nativeMinimum(b), type, root, b.floatConstant(type, largest));
    f.op(MinMax.nativeMaximum(b), mi.reg(0), capped, b.floatConstant(type, -largest));
  }

  private static void ofSingle(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister x = mi.reg(1);
    if (Floats.mayApproximate(mi)) {
      f.intrinsic(ROOT, mi.reg(0), x);
      return;
    }
    VirtualRegister isTiny = f.compare(Predicate.FLOAT_OGT, S1, b.floatConstant(S32, 0x1p-96), x);
    VirtualRegister scaled = f.select(S32, isTiny, f.fmul(S32, x, b.floatConstant(S32, 0x1p32)), x);
    VirtualRegister root =
        Denormals.mayReach(b, x) ? bestNeighbour(b, f, scaled) : fromReciprocal(b, f, scaled);
    VirtualRegister unscaled =
        f.select(S32, isTiny, f.fmul(S32, root, b.floatConstant(S32, 0x1p-16)), root);
    f.select(mi.reg(0), isOwnRoot(b, scaled), scaled, unscaled);
  }

  /** The GPU's root, or the number next to it on the side where the true root lies. */
  private static VirtualRegister bestNeighbour(Builder b, Builder f, VirtualRegister x) {
    VirtualRegister root = f.intrinsic(ROOT, S32, x);
    VirtualRegister below = b.add(S32, root, b.constant(S32, -1));
    VirtualRegister errorBelow = f.fma(S32, f.fneg(S32, below), root, x);
    VirtualRegister above = b.add(S32, root, b.constant(S32, 1));
    VirtualRegister errorAbove = f.fma(S32, f.fneg(S32, above), root, x);
    VirtualRegister zero = b.floatConstant(S32, 0);
    VirtualRegister lower =
        f.select(S32, f.compare(Predicate.FLOAT_OLE, S1, errorBelow, zero), below, root);
    return f.select(S32, f.compare(Predicate.FLOAT_OGT, S1, errorAbove, zero), above, lower);
  }

  /** Goldschmidt's method, which refines the root together with half its reciprocal. */
  private static VirtualRegister fromReciprocal(Builder b, Builder f, VirtualRegister x) {
    VirtualRegister estimate = b.intrinsic(RECIPROCAL_ROOT, S32, x);
    VirtualRegister root = f.fmul(S32, x, estimate);
    VirtualRegister oneHalf = b.floatConstant(S32, 0.5);
    VirtualRegister slope = f.fmul(S32, estimate, oneHalf);
    VirtualRegister error = f.fma(S32, f.fneg(S32, slope), root, oneHalf);
    VirtualRegister betterSlope = f.fma(S32, slope, error, slope);
    return newtonStep(f, x, f.fma(S32, root, error, root), betterSlope);
  }

  private static void ofDouble(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister tiny = b.floatConstant(S64, 0x1p-767);
    VirtualRegister zero = b.constant(S32, 0);
    VirtualRegister isTiny = b.compare(Predicate.FLOAT_OLT, S1, mi.reg(1), tiny);
    VirtualRegister x =
        f.op(G_FLDEXP, S64, mi.reg(1), b.select(S32, isTiny, b.constant(S32, 256), zero));

    VirtualRegister estimate = b.intrinsic(RECIPROCAL_ROOT, S64, x);
    VirtualRegister oneHalf = b.floatConstant(S64, 0.5);
    VirtualRegister slope = b.fmul(S64, estimate, oneHalf);
    VirtualRegister root = b.fmul(S64, x, estimate);
    VirtualRegister error = b.fma(S64, b.fneg(S64, slope), root, oneHalf);
    root = b.fma(S64, root, error, root);
    slope = b.fma(S64, slope, error, slope);
    root = newtonStep(b, x, newtonStep(b, x, root, slope), slope);

    VirtualRegister unscaled =
        f.op(G_FLDEXP, S64, root, b.select(S32, isTiny, b.constant(S32, -128), zero));
    f.select(mi.reg(0), isOwnRoot(b, x), x, unscaled);
  }

  private static VirtualRegister newtonStep(
      Builder f, VirtualRegister x, VirtualRegister root, VirtualRegister slope) {
    LowLevelType type = x.genericType();
    return f.fma(type, f.fma(type, f.fneg(type, root), root, x), slope, root);
  }

  private static VirtualRegister isOwnRoot(Builder b, VirtualRegister x) {
    Operand classes = Operand.immediate(ClassTest.ZERO | ClassTest.POSITIVE_INFINITY);
    return b.instruction(G_IS_FPCLASS, List.of(S1), Builder.use(x), classes).reg(0);
  }
}
