package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.codegen.legalize.rule.Rules.lower;
import static dev.wavesmith.codegen.legalize.rule.Rules.scalarize;
import static dev.wavesmith.isa.opcode.Op.G_FDIV;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;
import static dev.wavesmith.source.Dialect.Switch.NEWER_LOWERINGS;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.rule.RuleSet;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.TypedConstant;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.Values;

/** Division. The GPU has only a reciprocal, which is good to about one unit. */
public final class Quotients {
  static final int RECIPROCAL = Amdgcn.RCP;

  static final RuleSet DIVISION =
      RuleSet.of(G_FDIV)
          .inOrder(scalarize(0), Floats.promoteHalves(), lower(Quotients::divide).on(S16, S32, S64))
          .widening(Floats::promote);

  private Quotients() {}

  /** Expands {@code llvm.amdgcn.fdiv.fast}. A huge divisor's reciprocal would be flushed. */
  public static void divideFast(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    VirtualRegister magnitude = f.fabs(S32, mi.reg(3));
    VirtualRegister huge = b.floatConstant(S32, 0x1p96);
    VirtualRegister small = b.floatConstant(S32, 0x1p-32);
    VirtualRegister one = b.floatConstant(S32, 1);
    VirtualRegister scale =
        f.select(S32, f.compare(Predicate.FLOAT_OGT, S1, magnitude, huge), small, one);
    VirtualRegister reciprocal = f.intrinsic(RECIPROCAL, S32, f.fmul(S32, mi.reg(3), scale));
    f.fmul(mi.reg(0), scale, f.fmul(S32, mi.reg(2), reciprocal));
  }

  private static void divide(Builder b, MachineInstruction mi) {
    boolean loose = Floats.mayApproximate(mi);
    if (mi.type(0).equals(S64)) {
      if (loose) {
        refineQuotient(b, mi);
      } else {
        RoundedDivision.ofDoubles(b, mi);
      }
    } else if (mi.type(0).equals(S32)) {
      if (loose) {
        multiplyByReciprocal(b, mi);
      } else {
        RoundedDivision.ofSingles(b, mi);
      }
    } else if (loose || mi.has(InstructionFlag.ALLOW_RECIPROCAL) || Math.abs(dividend(mi)) == 1) {
      // The reciprocal of a half is correctly rounded.
      multiplyByReciprocal(b, mi);
    } else {
      RoundedDivision.ofHalves(b, mi);
    }
  }

  /** The dividend if it is a constant, otherwise NaN. */
  private static double dividend(MachineInstruction mi) {
    TypedConstant constant = Values.directFloat(mi.reg(1));
    return constant == null ? Double.NaN : constant.doubleValue();
  }

  private static void multiplyByReciprocal(Builder b, MachineInstruction mi) {
    Builder f = b.withFlags(mi.flags());
    LowLevelType type = mi.type(0);
    if (dividend(mi) == 1) {
      f.intrinsic(RECIPROCAL, mi.reg(0), mi.reg(2));
    } else if (dividend(mi) == -1) {
      f.intrinsic(RECIPROCAL, mi.reg(0), f.fneg(type, mi.reg(2)));
    } else {
      f.fmul(mi.reg(0), mi.reg(1), f.intrinsic(RECIPROCAL, type, mi.reg(2)));
    }
  }

  /** The reciprocal of a double that is finite and not zero, after two steps of Newton's method. */
  static VirtualRegister refinedReciprocal(Builder f, VirtualRegister y, VirtualRegister negated) {
    Builder b = f.withFlags(0);
    VirtualRegister one = b.floatConstant(S64, 1);
    VirtualRegister reciprocal = f.intrinsic(RECIPROCAL, S64, y);
    for (int step = 0; step < 2; step++) {
      reciprocal = b.fma(S64, b.fma(S64, negated, reciprocal, one), reciprocal, reciprocal);
    }
    return reciprocal;
  }

  /** Multiplies by the refined reciprocal, and takes one more step on the quotient. */
  private static void refineQuotient(Builder b, MachineInstruction mi) {
    VirtualRegister negated = b.fneg(S64, mi.reg(2));
    VirtualRegister reciprocal = refinedReciprocal(Floats.steps(b, mi), mi.reg(2), negated);
    VirtualRegister quotient = b.fmul(S64, mi.reg(1), reciprocal);
    VirtualRegister error = b.fma(S64, negated, quotient, mi.reg(1));
    if (mi.has(InstructionFlag.NO_INFS) || !b.has(NEWER_LOWERINGS)) {
      b.fma(mi.reg(0), error, reciprocal, quotient);
    } else {
      // The steps make a NaN of a division by zero, and of one with an infinity in it.
      VirtualRegister refined = b.fma(S64, error, reciprocal, quotient);
      b.intrinsic(RoundedDivision.FIX_UP, mi.reg(0), refined, mi.reg(2), mi.reg(1));
    }
  }
}
