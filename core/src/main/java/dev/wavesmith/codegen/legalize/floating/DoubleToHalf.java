package dev.wavesmith.codegen.legalize.floating;

import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_SMAX;
import static dev.wavesmith.isa.opcode.Op.G_SMIN;
import static dev.wavesmith.machine.build.Types.S1;
import static dev.wavesmith.machine.build.Types.S32;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.util.List;

/**
 * Rounds a double to a half in integers, since two conversions would round twice. The work is done
 * on the half's bits followed by two more: the one that decides, and one for any below it.
 */
final class DoubleToHalf {
  private static final int DOUBLE_BIAS = 1023;
  private static final int HALF_BIAS = 15;
  private static final int DOUBLE_EXPONENT_MASK = 0x7ff;
  private static final int HALF_INFINITY = 0x7c00;
  private static final int HALF_QUIET_BIT = 0x200;

  /** The half's ten bits of fraction, and the two more. */
  private static final int WORKING_BITS = 12;

  private final Builder b;

  private DoubleToHalf(Builder b) {
    this.b = b;
  }

  static void convert(Builder b, MachineInstruction mi) {
    if (Floats.mayApproximate(mi)) {
      Builder f = b.withFlags(mi.flags());
      f.fptrunc(mi.reg(0), f.fptrunc(S32, mi.reg(1)));
      return;
    }
    List<VirtualRegister> halves = b.unmerge(S32, mi.reg(1));
    b.trunc(mi.reg(0), new DoubleToHalf(b).bits(halves.get(0), halves.get(1)));
  }

  private VirtualRegister bits(VirtualRegister low, VirtualRegister high) {
    VirtualRegister biased = with(G_AND, with(G_LSHR, high, 20), DOUBLE_EXPONENT_MASK);
    VirtualRegister exponent = with(G_ADD, biased, HALF_BIAS - DOUBLE_BIAS);
    VirtualRegister kept = with(G_AND, with(G_LSHR, high, 8), 0xffe);
    VirtualRegister lost = b.or(S32, with(G_AND, high, 0x1ff), low);
    VirtualRegister fraction = b.or(S32, kept, b.zext(S32, is(Predicate.NE, lost, 0)));

    VirtualRegister quiet = b.constant(S32, HALF_QUIET_BIT);
    VirtualRegister payload =
        b.select(S32, is(Predicate.NE, fraction, 0), quiet, b.constant(S32, 0));
    VirtualRegister notFinite = with(G_OR, payload, HALF_INFINITY);
    VirtualRegister normal = b.or(S32, fraction, with(G_SHL, exponent, WORKING_BITS));
    VirtualRegister denormal = denormal(exponent, fraction);
    VirtualRegister rounded =
        roundToEven(b.select(S32, is(Predicate.SLT, exponent, 1), denormal, normal));

    VirtualRegister overflows = is(Predicate.SGT, exponent, 2 * HALF_BIAS);
    VirtualRegister finite = b.select(S32, overflows, b.constant(S32, HALF_INFINITY), rounded);
    VirtualRegister isSpecial =
        is(Predicate.EQ, exponent, DOUBLE_EXPONENT_MASK + HALF_BIAS - DOUBLE_BIAS);
    VirtualRegister magnitude = b.select(S32, isSpecial, notFinite, finite);
    return b.or(S32, with(G_AND, with(G_LSHR, high, 16), 0x8000), magnitude);
  }

  /** The fraction with its leading one, shifted down as far as the exponent is below 1. */
  private VirtualRegister denormal(VirtualRegister exponent, VirtualRegister fraction) {
    VirtualRegister deficit = with(G_SMAX, b.sub(S32, b.constant(S32, 1), exponent), 0);
    VirtualRegister distance = with(G_SMIN, deficit, WORKING_BITS + 1);
    VirtualRegister significand = with(G_OR, fraction, 1 << WORKING_BITS);
    VirtualRegister shifted = b.lshr(S32, significand, distance);
    VirtualRegister inexact =
        b.compare(Predicate.NE, S1, b.shl(S32, shifted, distance), significand);
    return b.or(S32, shifted, b.zext(S32, inexact));
  }

  private VirtualRegister roundToEven(VirtualRegister working) {
    VirtualRegister lastThree = with(G_AND, working, 0b111);
    VirtualRegister cut = with(G_LSHR, working, 2);
    VirtualRegister evenAndAboveHalf = b.zext(S32, is(Predicate.EQ, lastThree, 0b011));
    VirtualRegister oddAndHalfOrMore = b.zext(S32, is(Predicate.SGT, lastThree, 0b101));
    return b.add(S32, cut, b.or(S32, evenAndAboveHalf, oddAndHalfOrMore));
  }

  private VirtualRegister with(int opcode, VirtualRegister x, int constant) {
    return b.op(opcode, S32, x, b.constant(S32, constant));
  }

  private VirtualRegister is(Predicate predicate, VirtualRegister x, int constant) {
    return b.compare(predicate, S1, x, b.constant(S32, constant));
  }
}
