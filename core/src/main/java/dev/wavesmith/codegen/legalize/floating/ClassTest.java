package dev.wavesmith.codegen.legalize.floating;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Masks;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;
import java.math.BigInteger;

/** Tests a number's class with integer comparisons of its bits. */
final class ClassTest {
  // The bits of a class mask.
  private static final int SIGNALING_NAN = 1;
  private static final int QUIET_NAN = 1 << 1;
  private static final int NEGATIVE_INFINITY = 1 << 2;
  private static final int NEGATIVE_NORMAL = 1 << 3;
  private static final int NEGATIVE_DENORMAL = 1 << 4;
  private static final int NEGATIVE_ZERO = 1 << 5;
  private static final int POSITIVE_ZERO = 1 << 6;
  private static final int POSITIVE_DENORMAL = 1 << 7;
  private static final int POSITIVE_NORMAL = 1 << 8;
  static final int POSITIVE_INFINITY = 1 << 9;

  static final int ZERO = NEGATIVE_ZERO | POSITIVE_ZERO;
  private static final int DENORMAL = NEGATIVE_DENORMAL | POSITIVE_DENORMAL;
  private static final int NORMAL = NEGATIVE_NORMAL | POSITIVE_NORMAL;
  private static final int INFINITY = NEGATIVE_INFINITY | POSITIVE_INFINITY;
  private static final int NAN = SIGNALING_NAN | QUIET_NAN;
  private static final int NEGATIVE_FINITE = NEGATIVE_ZERO | NEGATIVE_DENORMAL | NEGATIVE_NORMAL;
  private static final int POSITIVE_FINITE = POSITIVE_ZERO | POSITIVE_DENORMAL | POSITIVE_NORMAL;
  private static final int FINITE = NEGATIVE_FINITE | POSITIVE_FINITE;
  private static final int ALL = NAN | INFINITY | FINITE;

  private final Builder b;
  private final LowLevelType type;
  private final LowLevelType flag;
  private final int fractionBits;
  private final BigInteger exponentMask;
  private final VirtualRegister bits;
  private final VirtualRegister signMask;
  private final VirtualRegister infinity;
  private final VirtualRegister zero;
  private final VirtualRegister magnitude;
  private final VirtualRegister isNegative;

  /** The classes that are still to be tested. */
  private int wanted;

  private VirtualRegister result;

  private ClassTest(Builder b, MachineInstruction mi, int classes) {
    this.b = b;
    wanted = classes;
    flag = mi.type(0);
    type = mi.type(1);
    int top = type.bits() - 1;
    fractionBits =
        switch (type.bits()) {
          case 16 -> 10;
          case 32 -> 23;
          case 64 -> 52;
          default -> 112;
        };
    exponentMask = Masks.of(fractionBits, top);
    bits = b.copy(type, mi.reg(1));
    signMask = b.constant(type, Masks.of(top, top + 1));
    VirtualRegister magnitudeMask = b.constant(type, Masks.of(0, top));
    infinity = b.constant(type, exponentMask);
    zero = b.constant(type, 0);
    magnitude = b.and(type, bits, magnitudeMask);
    isNegative = b.compare(Predicate.NE, flag, bits, magnitude);
    result = b.constant(flag, 0);
  }

  static void onBits(Builder b, MachineInstruction mi) {
    int classes = (int) mi.operand(2).immediate();
    if (classes == 0 || classes == ALL) {
      b.constant(mi.reg(0), classes == 0 ? 0 : 1);
      return;
    }
    ClassTest test = new ClassTest(b, mi, classes);
    test.groups();
    test.zeros();
    test.denormals();
    test.infinities();
    test.nans();
    test.normals();
    b.copy(mi.reg(0), test.result);
  }

  /** Neighbouring classes that one comparison covers. */
  private void groups() {
    int finite = wanted & FINITE;
    if (take(FINITE)) {
      accept(compare(Predicate.ULT, magnitude, infinity));
    } else if (finite == POSITIVE_FINITE && take(finite)) {
      accept(compare(Predicate.ULT, bits, infinity));
    } else if (finite == NEGATIVE_FINITE && take(finite)) {
      accept(b.and(flag, compare(Predicate.ULT, magnitude, infinity), isNegative));
    }
    if (take(ZERO | DENORMAL)) {
      accept(compare(Predicate.EQ, b.and(type, bits, infinity), zero));
    }
  }

  private void zeros() {
    if (take(ZERO)) {
      accept(compare(Predicate.EQ, magnitude, zero));
    } else if ((wanted & ZERO) != 0) {
      accept(compare(Predicate.EQ, bits, take(POSITIVE_ZERO) ? zero : signMask));
    }
  }

  private void denormals() {
    int kinds = wanted & DENORMAL;
    if (kinds != 0) {
      VirtualRegister source = kinds == POSITIVE_DENORMAL ? bits : magnitude;
      VirtualRegister inside = isInRange(source, BigInteger.ONE, Masks.of(0, fractionBits));
      accept(kinds == NEGATIVE_DENORMAL ? b.and(flag, inside, isNegative) : inside);
    }
  }

  private void infinities() {
    if (take(INFINITY)) {
      accept(compare(Predicate.EQ, magnitude, infinity));
    } else if (take(POSITIVE_INFINITY)) {
      accept(compare(Predicate.EQ, bits, infinity));
    } else if (take(NEGATIVE_INFINITY)) {
      accept(compare(Predicate.EQ, bits, b.constant(type, exponentMask.setBit(type.bits() - 1))));
    }
  }

  private void nans() {
    if ((wanted & NAN) == 0) {
      return;
    }
    VirtualRegister firstQuiet = b.constant(type, exponentMask.setBit(fractionBits - 1));
    if (take(NAN)) {
      accept(compare(Predicate.UGT, magnitude, infinity));
    } else if (take(QUIET_NAN)) {
      accept(compare(Predicate.UGE, magnitude, firstQuiet));
    } else {
      VirtualRegister isNan = compare(Predicate.UGT, magnitude, infinity);
      accept(b.and(flag, isNan, compare(Predicate.ULT, magnitude, firstQuiet)));
    }
  }

  private void normals() {
    int kinds = wanted & NORMAL;
    if (kinds != 0) {
      BigInteger least = BigInteger.ONE.shiftLeft(fractionBits);
      VirtualRegister inside = isInRange(magnitude, least, exponentMask.subtract(least));
      accept(
          kinds == NORMAL
              ? inside
              : b.and(
                  flag, inside, kinds == NEGATIVE_NORMAL ? isNegative : b.not(flag, isNegative)));
    }
  }

  /** Whether all these classes are wanted; if so, they count as tested. */
  private boolean take(int classes) {
    boolean all = (wanted & classes) == classes;
    if (all) {
      wanted &= ~classes;
    }
    return all;
  }

  private VirtualRegister isInRange(VirtualRegister value, BigInteger first, BigInteger count) {
    return compare(
        Predicate.ULT, b.sub(type, value, b.constant(type, first)), b.constant(type, count));
  }

  private VirtualRegister compare(Predicate predicate, VirtualRegister x, VirtualRegister y) {
    return b.compare(predicate, flag, x, y);
  }

  private void accept(VirtualRegister matches) {
    result = b.or(flag, result, matches);
  }
}
