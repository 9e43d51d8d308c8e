package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.isa.opcode.Op.G_FMA;
import static dev.wavesmith.isa.opcode.Op.G_FMAD;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S16;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.pointer.Registers;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.opcode.Amdgcn;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.operand.HardwareRegister;
import dev.wavesmith.machine.FunctionInfo;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/**
 * Correctly rounded division. The operands are scaled out of the range where steps would overflow
 * or underflow, Newton's method refines the quotient, and a last instruction handles special
 * values.
 */
final class RoundedDivision {
  private static final int LAST_STEP = Amdgcn.DIV_FMAS;
  static final int FIX_UP = Amdgcn.DIV_FIXUP;

  private static final int SIGN_AND_EXPONENT = 0xff800000;

  private RoundedDivision() {}

  /** Refines the quotient in single precision, and keeps only the size of the last error. */
  static void ofHalves(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    int multiplyAdd = b.has(Feature.MAD_MAC_F32_INSTS) ? G_FMAD : G_FMA;
    VirtualRegister x = f.fpext(S32, mi.reg(1));
    VirtualRegister y = f.fpext(S32, mi.reg(2));
    VirtualRegister negated = b.fneg(S32, y);
    VirtualRegister reciprocal = f.intrinsic(Quotients.RECIPROCAL, S32, y);
    VirtualRegister rough = f.fmul(S32, x, reciprocal);
    VirtualRegister quotient =
        f.op(multiplyAdd, S32, f.op(multiplyAdd, S32, negated, rough, x), reciprocal, rough);
    VirtualRegister error = f.fmul(S32, f.op(multiplyAdd, S32, negated, quotient, x), reciprocal);
    VirtualRegister nudge = b.and(S32, error, b.constant(S32, SIGN_AND_EXPONENT));
    f.intrinsic(
        FIX_UP, mi.reg(0), f.fptrunc(S16, f.fadd(S32, nudge, quotient)), mi.reg(2), mi.reg(1));
  }

  static void ofSingles(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister one = b.floatConstant(S32, 1);
    VirtualRegister y = scale(f, mi, false).reg(0);
    MachineInstruction dividend = scale(f, mi, true);
    VirtualRegister x = dividend.reg(0);
    VirtualRegister estimate = f.intrinsic(Quotients.RECIPROCAL, S32, y);
    VirtualRegister negated = f.fneg(S32, y);

    // The errors of the steps are denormal.
    FunctionInfo mode = b.function().info();
    boolean flushes = !mode.fp32InputDenormals || !mode.fp32OutputDenormals;
    VirtualRegister callersMode =
        Denormals.areUpToTheCaller(b) ? saveModeAndKeepDenormals(b) : null;
    if (callersMode == null && flushes) {
      keepSingleDenormals(b, true, true);
    }
    VirtualRegister reciprocal = f.fma(S32, f.fma(S32, negated, estimate, one), estimate, estimate);
    VirtualRegister rough = f.fmul(S32, x, reciprocal);
    VirtualRegister quotient = f.fma(S32, f.fma(S32, negated, rough, x), reciprocal, rough);
    VirtualRegister error = f.fma(S32, negated, quotient, x);
    if (callersMode != null) {
      b.selected(
          Op.S_SETREG_B32, Builder.use(callersMode), Operand.immediate(singleDenormalField()));
    } else if (flushes) {
      keepSingleDenormals(b, mode.fp32InputDenormals, mode.fp32OutputDenormals);
    }
    finish(f, mi, error, reciprocal, quotient, dividend.reg(1));
  }

  static void ofDoubles(Builder b, MachineInstruction mi) {
    Builder f = Floats.steps(b, mi);
    VirtualRegister one = b.floatConstant(S64, 1);
    VirtualRegister y = scale(f, mi, false).reg(0);
    VirtualRegister negated = f.fneg(S64, y);
    VirtualRegister estimate = f.intrinsic(Quotients.RECIPROCAL, S64, y);
    VirtualRegister better = f.fma(S64, estimate, f.fma(S64, negated, estimate, one), estimate);
    VirtualRegister shortfall = f.fma(S64, negated, better, one);
    MachineInstruction dividend = scale(f, mi, true);
    VirtualRegister x = dividend.reg(0);
    VirtualRegister reciprocal = f.fma(S64, better, shortfall, better);
    VirtualRegister quotient = f.fmul(S64, x, reciprocal);
    VirtualRegister error = f.fma(S64, negated, quotient, x);
    VirtualRegister unscale =
        b.has(Feature.DIV_SCALE_FLAG_BUG) ? scaledJustOne(b, mi, x, y) : dividend.reg(1);
    finish(f, mi, error, reciprocal, quotient, unscale);
  }

  /** The dividend or the divisor scaled, and whether the quotient must be scaled back. */
  private static MachineInstruction scale(Builder f, MachineInstruction mi, boolean dividend) {
    return f.intrinsic(Amdgcn.DIV_SCALE, List.of(mi.type(0), S1), mi.reg(1), mi.reg(2))
        .add(Operand.immediate(dividend ? 1 : 0));
  }

  /** Works out that flag from the exponents, for GPUs whose own is wrong. */
  private static VirtualRegister scaledJustOne(
      Builder b, MachineInstruction mi, VirtualRegister scaledX, VirtualRegister scaledY) {
    VirtualRegister x = b.unmerge(S32, mi.reg(1)).get(1);
    VirtualRegister y = b.unmerge(S32, mi.reg(2)).get(1);
    VirtualRegister newY = b.unmerge(S32, scaledY).get(1);
    VirtualRegister newX = b.unmerge(S32, scaledX).get(1);
    return b.xor(S1, b.compare(Predicate.EQ, S1, x, newX), b.compare(Predicate.EQ, S1, y, newY));
  }

  private static void finish(Builder f, MachineInstruction mi, VirtualRegister... lastStep) {
    VirtualRegister quotient = f.intrinsic(LAST_STEP, mi.type(0), lastStep);
    f.intrinsic(FIX_UP, mi.reg(0), quotient, mi.reg(2), mi.reg(1));
  }

  /** Unlike s_denorm_mode, s_setreg leaves the mode of the other precisions as it is. */
  private static VirtualRegister saveModeAndKeepDenormals(Builder b) {
    int field = singleDenormalField();
    VirtualRegister saved = Registers.scalar(b, Op.S_GETREG_B32, S32, Operand.immediate(field));
    b.selected(
        Op.S_SETREG_IMM32_B32, Operand.immediate(modeBits(true, true)), Operand.immediate(field));
    return saved;
  }

  private static void keepSingleDenormals(Builder b, boolean input, boolean output) {
    FunctionInfo mode = b.function().info();
    int singles = modeBits(input, output);
    if (b.has(Feature.GFX10_INSTS)) {
      int others = modeBits(mode.fp64Fp16InputDenormals, mode.fp64Fp16OutputDenormals);
      b.selected(Op.S_DENORM_MODE, Operand.immediate(others << 2 | singles));
    } else {
      b.selected(
          Op.S_SETREG_IMM32_B32,
          Operand.immediate(singles),
          Operand.immediate(singleDenormalField()));
    }
  }

  private static int modeBits(boolean keepsInput, boolean keepsOutput) {
    return (keepsInput ? 1 : 0) | (keepsOutput ? 2 : 0);
  }

  /** The denormal mode of single precision, as s_setreg names it. */
  private static int singleDenormalField() {
    return HardwareRegister.pack(HardwareRegister.MODE, 4, 2);
  }
}
