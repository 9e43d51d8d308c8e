package dev.wavesmith.codegen.legalize.integer;

import static dev.wavesmith.isa.opcode.Op.G_AMDGPU_RCP_IFLAG;
import static dev.wavesmith.isa.opcode.Op.G_FMAD;
import static dev.wavesmith.isa.opcode.Op.G_FPTOUI;
import static dev.wavesmith.isa.opcode.Op.G_INTRINSIC_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UITOFP;
import static dev.wavesmith.isa.opcode.Op.G_UMULH;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;
import static dev.wavesmith.machine.build.Types.S64;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/** Unsigned {@link Division} of 64 bits, worked in pairs of dwords. */
final class LongDivision {
  /** Just under 2 to the 64th, so that the scaled reciprocal is never too large. */
  private static final double SCALE = 0x1.fffff8p63;

  private record Pair(VirtualRegister low, VirtualRegister high) {}

  /**
   * A remainder, and what lets the divisor be taken from it again without waiting for its high
   * half.
   *
   * @param unborrowed the high half before {@code borrow} was taken from it
   */
  private record Remainder(
      VirtualRegister whole, Pair halves, VirtualRegister unborrowed, VirtualRegister borrow) {}

  private final Builder b;

  private LongDivision(Builder b) {
    this.b = b;
  }

  static void divide(Builder b, Division.Results results, VirtualRegister x, VirtualRegister y) {
    new LongDivision(b).divide(results, x, y);
  }

  private void divide(Division.Results results, VirtualRegister x, VirtualRegister y) {
    Pair rough = roughReciprocal(y);
    VirtualRegister estimate = join(rough);
    VirtualRegister negated = b.sub(S64, b.constant(S64, 0), y);
    Pair better = add(rough, newtonStep(estimate, negated));
    Pair step = newtonStep(join(better), negated);
    VirtualRegister zero = b.constant(S32, 0);
    VirtualRegister reciprocal = join(add(better, step));

    Pair dividend = split(x);
    VirtualRegister quotient = b.op(G_UMULH, S64, x, reciprocal);
    Remainder first = subtract(dividend, split(b.mul(S64, y, quotient)));
    Pair divisor = split(y);
    VirtualRegister oneShort = isAtLeast(first.halves, divisor);
    Remainder second = subtractAgain(first, divisor, zero);
    VirtualRegister one = b.constant(S64, 1);
    VirtualRegister plusOne = b.add(S64, quotient, one);
    VirtualRegister twoShort = isAtLeast(second.halves, divisor);
    VirtualRegister plusTwo = b.add(S64, plusOne, one);
    Remainder third = subtractAgain(second, divisor, zero);

    if (results.quotient() != null) {
      choose(results.quotient(), oneShort, choose(S64, twoShort, plusTwo, plusOne), quotient);
    }
    if (results.remainder() != null) {
      VirtualRegister corrected = choose(S64, twoShort, third.whole, second.whole);
      choose(results.remainder(), oneShort, corrected, first.whole);
    }
  }

  /** 2 to the 64th over {@code y}, to single precision. */
  private Pair roughReciprocal(VirtualRegister y) {
    Pair halves = split(y);
    VirtualRegister low = b.op(G_UITOFP, S32, halves.low);
    VirtualRegister high = b.op(G_UITOFP, S32, halves.high);
    VirtualRegister divisor = b.op(G_FMAD, S32, high, b.floatConstant(S32, 0x1p32), low);
    VirtualRegister scaled =
        b.fmul(S32, b.op(G_AMDGPU_RCP_IFLAG, S32, divisor), b.floatConstant(S32, SCALE));
    VirtualRegister upper =
        b.op(G_INTRINSIC_TRUNC, S32, b.fmul(S32, scaled, b.floatConstant(S32, 0x1p-32)));
    VirtualRegister lower = b.op(G_FMAD, S32, upper, b.floatConstant(S32, -0x1p32), scaled);
    return new Pair(b.op(G_FPTOUI, S32, lower), b.op(G_FPTOUI, S32, upper));
  }

  /** What one step of Newton's method adds to an estimate of the reciprocal. */
  private Pair newtonStep(VirtualRegister estimate, VirtualRegister negatedDivisor) {
    return split(b.op(G_UMULH, S64, estimate, b.mul(S64, negatedDivisor, estimate)));
  }

  private Pair add(Pair x, Pair y) {
    MachineInstruction low = Sums.link(b, true, x.low, y.low, null);
    return new Pair(low.reg(0), Sums.link(b, true, x.high, y.high, low.reg(1)).reg(0));
  }

  private Remainder subtract(Pair x, Pair y) {
    MachineInstruction low = Sums.link(b, false, x.low, y.low, null);
    Pair halves = new Pair(low.reg(0), Sums.link(b, false, x.high, y.high, low.reg(1)).reg(0));
    VirtualRegister unborrowed = b.sub(S32, x.high, y.high);
    return new Remainder(join(halves), halves, unborrowed, low.reg(1));
  }

  private Remainder subtractAgain(Remainder x, Pair y, VirtualRegister zero) {
    MachineInstruction low = Sums.link(b, false, x.halves.low, y.low, null);
    VirtualRegister unborrowed = Sums.link(b, false, x.unborrowed, y.high, x.borrow).reg(0);
    Pair halves = new Pair(low.reg(0), Sums.link(b, false, unborrowed, zero, low.reg(1)).reg(0));
    return new Remainder(join(halves), halves, unborrowed, low.reg(1));
  }

  /** All ones or zero. */
  private VirtualRegister isAtLeast(Pair x, Pair y) {
    VirtualRegister high = b.sext(S32, b.compare(Predicate.UGE, S1, x.high, y.high));
    VirtualRegister low = b.sext(S32, b.compare(Predicate.UGE, S1, x.low, y.low));
    return b.select(S32, b.compare(Predicate.EQ, S1, x.high, y.high), low, high);
  }

  private VirtualRegister choose(
      Destination result, VirtualRegister mask, VirtualRegister ifSet, VirtualRegister ifClear) {
    return b.select(result, b.compare(Predicate.NE, S1, mask, b.constant(S32, 0)), ifSet, ifClear);
  }

  private Pair split(VirtualRegister whole) {
    List<VirtualRegister> halves = b.unmerge(S32, whole);
    return new Pair(halves.get(0), halves.get(1));
  }

  private VirtualRegister join(Pair pair) {
    return b.merge(S64, pair.low, pair.high);
  }
}
