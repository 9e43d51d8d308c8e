package dev.wavesmith.codegen.legalize.kinds;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Unsupported;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.Predicate;
import dev.wavesmith.machine.VirtualRegister;

/**
 * Converts to and from {@code bf16}, which is the high half of a single-precision number.
 *
 * <p>A wider value gets there in steps. Each step but the last rounds <i>to odd</i>: it cuts the
 * value short, and sets the lowest bit if anything was lost. So no step makes a tie that the exact
 * value did not have, and the outcome is that of one rounding.
 */
final class BfloatConversions {
  private static final int DROPPED_BITS = 16;
  private static final int QUIET_BIT = 1 << 22;
  private static final int SINGLE_DIGITS = 24;
  private static final int DOUBLE_DIGITS = 53;

  private final Builder b;
  private final LowLevelType flag;
  private final LowLevelType single;
  private final LowLevelType wide;

  /** For values with as many elements as this type has. */
  BfloatConversions(Builder b, LowLevelType shape) {
    this.b = b;
    flag = shape.withElementBits(1);
    single = shape.withElementBits(Float.SIZE);
    wide = shape.withElementBits(Double.SIZE);
  }

  VirtualRegister toSingle(VirtualRegister x) {
    return b.shl(single, b.anyext(single, x), b.constant(single, DROPPED_BITS));
  }

  /** Rounds a single or a double to the nearest bfloat, and ties to the even one. */
  VirtualRegister fromFloat(Destination result, VirtualRegister value) {
    boolean isDouble = value.genericType().equals(wide);
    Unsupported.unless(isDouble || value.genericType().equals(single));
    VirtualRegister x = isDouble ? toOddSingle(value) : value;
    VirtualRegister shift = b.constant(single, DROPPED_BITS);
    VirtualRegister parity = b.and(single, b.lshr(single, x, shift), b.constant(single, 1));
    VirtualRegister bias = b.add(single, parity, b.constant(single, (1 << (DROPPED_BITS - 1)) - 1));
    // The bias could carry a NaN over into a zero or leave it an infinity.
    VirtualRegister rounded =
        b.select(
            single,
            b.compare(Predicate.FLOAT_UNO, flag, x, x),
            b.or(single, x, b.constant(single, QUIET_BIT)),
            b.add(single, x, bias));
    return b.trunc(result, b.lshr(single, rounded, shift));
  }

  /** Converts with G_SITOFP or G_UITOFP, through a type that loses nothing that counts. */
  void fromInteger(Destination result, VirtualRegister x, int conversion) {
    int bits = x.genericType().elementBits();
    Unsupported.unless(bits <= Long.SIZE);
    boolean isSigned = conversion == Op.G_SITOFP;
    VirtualRegister exact =
        bits <= DOUBLE_DIGITS
            ? x
            : toOddDigits(b.resize(isSigned ? Op.G_SEXT : Op.G_ZEXT, wide, x), isSigned);
    fromFloat(result, b.op(conversion, bits <= SINGLE_DIGITS ? single : wide, exact));
  }

  /** The product is exact in a double. The sum may not be, but its error can be computed. */
  void fusedMultiplyAdd(
      Destination result, VirtualRegister x, VirtualRegister y, VirtualRegister z) {
    VirtualRegister product = b.fmul(wide, b.fpext(wide, toSingle(x)), b.fpext(wide, toSingle(y)));
    VirtualRegister addend = b.fpext(wide, toSingle(z));
    VirtualRegister sum = b.fadd(wide, product, addend);
    VirtualRegister addendPart = b.fsub(wide, sum, product);
    VirtualRegister productPart = b.fsub(wide, sum, addendPart);
    VirtualRegister error =
        b.fadd(wide, b.fsub(wide, product, productPart), b.fsub(wide, addend, addendPart));
    VirtualRegister zero = b.floatConstant(wide, 0);
    VirtualRegister isTooLarge =
        b.compare(Predicate.FLOAT_OLT, flag, b.fmul(wide, error, sum), zero);
    fromFloat(result, toOdd(sum, isTooLarge, b.compare(Predicate.FLOAT_ONE, flag, error, zero)));
  }

  private VirtualRegister toOddSingle(VirtualRegister x) {
    VirtualRegister nearest = b.fptrunc(single, x);
    VirtualRegister back = b.fpext(wide, nearest);
    VirtualRegister isTooLarge =
        b.compare(Predicate.FLOAT_OGT, flag, b.fabs(wide, back), b.fabs(wide, x));
    return toOdd(nearest, isTooLarge, b.compare(Predicate.FLOAT_ONE, flag, back, x));
  }

  private VirtualRegister toOdd(
      VirtualRegister nearest, VirtualRegister isTooLarge, VirtualRegister isInexact) {
    LowLevelType type = nearest.genericType();
    return b.or(type, b.sub(type, nearest, b.zext(type, isTooLarge)), b.zext(type, isInexact));
  }

  /** Rounds a 64-bit integer to odd if it has more digits than a double. */
  private VirtualRegister toOddDigits(VirtualRegister x, boolean isSigned) {
    long lowBits = (1L << (Long.SIZE - DOUBLE_DIGITS)) - 1;
    VirtualRegister low = b.constant(wide, lowBits);
    VirtualRegister sticky = b.add(wide, b.and(wide, x, low), low);
    VirtualRegister odd = b.and(wide, b.or(wide, x, sticky), b.constant(wide, ~lowBits));
    VirtualRegister magnitude = isSigned ? b.op(Op.G_ABS, wide, x) : x;
    VirtualRegister isLong =
        b.compare(Predicate.UGT, flag, magnitude, b.constant(wide, 1L << DOUBLE_DIGITS));
    return b.select(wide, isLong, odd, x);
  }
}
