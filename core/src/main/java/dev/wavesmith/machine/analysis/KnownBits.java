package dev.wavesmith.machine.analysis;

import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_SHL;

import dev.wavesmith.machine.Masks;
import java.math.BigInteger;

/**
 * The bits of a value that are certainly 0 and those that are certainly 1.
 *
 * @param width the number of bits
 * @param zeros a mask of the bits that are 0
 * @param ones a mask of the bits that are 1
 */
public record KnownBits(int width, BigInteger zeros, BigInteger ones) {
  static KnownBits unknown(int width) {
    return new KnownBits(width, BigInteger.ZERO, BigInteger.ZERO);
  }

  static KnownBits of(int width, BigInteger value) {
    return masked(width, value.not(), value);
  }

  /** A number that fits in its low {@code bits}. */
  static KnownBits below(int width, int bits) {
    return new KnownBits(width, Masks.of(Math.min(bits, width), width), BigInteger.ZERO);
  }

  /** An unsigned number between two bounds, which has the high bits that they share. */
  static KnownBits between(int width, BigInteger least, BigInteger most) {
    BigInteger shared = Masks.of(least.xor(most).bitLength(), width);
    return new KnownBits(width, shared.andNot(least), shared.and(least));
  }

  private static KnownBits masked(int width, BigInteger zeros, BigInteger ones) {
    BigInteger all = Masks.of(0, width);
    return new KnownBits(width, zeros.and(all), ones.and(all));
  }

  public boolean isZero() {
    return zeros.bitCount() == width;
  }

  boolean isUnknown() {
    return zeros.signum() == 0 && ones.signum() == 0;
  }

  /** The largest unsigned number that it can be; the smallest is {@link #ones}. */
  BigInteger most() {
    return Masks.of(0, width).andNot(zeros);
  }

  public int leadingZeros() {
    return width - most().bitLength();
  }

  public int trailingZeros() {
    return zeros.not().getLowestSetBit();
  }

  /** How many of the high bits are equal to the highest, itself included. */
  int signBits() {
    return Math.max(1, Math.max(leadingZeros(), not().leadingZeros()));
  }

  /** What holds for a value that is this one or the other. */
  KnownBits either(KnownBits other) {
    return new KnownBits(width, zeros.and(other.zeros), ones.and(other.ones));
  }

  /** What holds when both describe the same value. */
  KnownBits both(KnownBits other) {
    return new KnownBits(width, zeros.or(other.zeros), ones.or(other.ones));
  }

  KnownBits not() {
    return new KnownBits(width, /* zeros= */ ones, /* ones= */ zeros);
  }

  KnownBits and(KnownBits other) {
    return new KnownBits(width, zeros.or(other.zeros), ones.and(other.ones));
  }

  KnownBits or(KnownBits other) {
    return not().and(other.not()).not();
  }

  KnownBits xor(KnownBits other) {
    return and(other.not()).or(not().and(other));
  }

  /** Some bits from {@code start} on. Those past the end are unknown. */
  KnownBits slice(int start, int bits) {
    return masked(bits, zeros.shiftRight(start), ones.shiftRight(start));
  }

  KnownBits zeroExtend(int bits) {
    return slice(0, bits).both(below(/* width= */ bits, /* bits= */ width));
  }

  KnownBits signExtend(int bits) {
    return masked(bits, signed(zeros), signed(ones));
  }

  private BigInteger signed(BigInteger mask) {
    return mask.testBit(width - 1) ? mask.subtract(BigInteger.ONE.shiftLeft(width)) : mask;
  }

  /** This value with another above it. */
  KnownBits concat(KnownBits high) {
    return new KnownBits(
        width + high.width,
        zeros.or(high.zeros.shiftLeft(width)),
        ones.or(high.ones.shiftLeft(width)));
  }

  /** The order of the groups of {@code size} bits reversed. */
  KnownBits reverse(int size) {
    KnownBits reversed = slice(0, size);
    for (int start = size; start < width; start += size) {
      reversed = slice(start, size).concat(reversed);
    }
    return reversed;
  }

  /** A bit of the sum is known where both bits and the carry are, as the extreme sums show. */
  KnownBits add(KnownBits other, int carry) {
    BigInteger largest = most().add(other.most()).add(BigInteger.valueOf(carry));
    BigInteger smallest = ones.add(other.ones).add(BigInteger.valueOf(carry));
    BigInteger known = zeros.or(ones).and(other.zeros.or(other.ones)).andNot(largest.xor(smallest));
    return masked(width, known.andNot(smallest), known.and(smallest));
  }

  KnownBits multiply(KnownBits other) {
    int exact = zeros.or(ones).not().getLowestSetBit();
    int otherExact = other.zeros.or(other.ones).not().getLowestSetBit();
    BigInteger low =
        Masks.of(
            0,
            Math.min(width, Math.min(exact + other.trailingZeros(), otherExact + trailingZeros())));
    BigInteger product = ones.multiply(other.ones);
    return new KnownBits(width, low.andNot(product), low.and(product))
        .both(below(width, most().multiply(other.most()).bitLength()));
  }

  /** What holds for every amount that is possible and in range. */
  KnownBits shift(int opcode, KnownBits amount) {
    KnownBits result = null;
    int last = amount.most().min(BigInteger.valueOf(width - 1L)).intValue();
    for (int by = amount.ones.min(BigInteger.valueOf(width)).intValue(); by <= last; by++) {
      if ((by & amount.zeros.intValue()) == 0 && (~by & amount.ones.intValue()) == 0) {
        KnownBits kept = slice(opcode == G_SHL ? 0 : by, width - by);
        KnownBits shifted =
            opcode == G_SHL
                ? below(by, 0).concat(kept)
                : opcode == G_LSHR ? kept.zeroExtend(width) : kept.signExtend(width);
        result = result == null ? shifted : result.either(shifted);
        if (result.isUnknown()) {
          break;
        }
      }
    }
    return result == null ? below(width, 0) : result;
  }

  KnownBits unsignedMax(KnownBits other) {
    if (ones.compareTo(other.most()) >= 0 || other.ones.compareTo(most()) >= 0) {
      return ones.compareTo(other.most()) >= 0 ? this : other;
    }
    return either(other).both(between(width, ones.max(other.ones), most().max(other.most())));
  }

  /** The sign bit inverted, which turns signed order into unsigned order. */
  KnownBits flipSign() {
    return xor(of(width, BigInteger.ONE.shiftLeft(width - 1)));
  }
}
