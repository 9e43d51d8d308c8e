package dev.wavesmith.codegen.legalize;

import dev.wavesmith.ir.FloatBits;
import dev.wavesmith.ir.IrType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The contents of a register, or of one of its elements, which keep the low bits of a number. */
record Bits(int width, BigInteger unsigned) {
  Bits {
    unsigned = unsigned.and(ones(width));
  }

  static Bits of(int width, long value) {
    return new Bits(width, BigInteger.valueOf(value));
  }

  static Bits ofReal(int width, double value) {
    return of(width, FloatBits.fromDouble(floatType(width), Double.doubleToRawLongBits(value)));
  }

  static BigInteger ones(int count) {
    return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
  }

  /** The parts side by side, the first in the low bits. */
  static Bits join(List<Bits> parts) {
    int width = 0;
    BigInteger value = BigInteger.ZERO;
    for (Bits part : parts) {
      value = value.or(part.unsigned.shiftLeft(width));
      width += part.width;
    }
    return new Bits(width, value);
  }

  BigInteger signed() {
    return isNegative() ? unsigned.subtract(BigInteger.ONE.shiftLeft(width)) : unsigned;
  }

  BigInteger value(boolean signed) {
    return signed ? signed() : unsigned;
  }

  double real() {
    return Double.longBitsToDouble(FloatBits.toDouble(floatType(width), unsigned.longValue()));
  }

  /** Whether both are NaNs, or numbers of one sign that are at most this many steps apart. */
  boolean isNear(Bits other, int steps) {
    if (Double.isNaN(real()) || Double.isNaN(other.real())) {
      return Double.isNaN(real()) && Double.isNaN(other.real());
    }
    return unsigned.subtract(other.unsigned).abs().compareTo(BigInteger.valueOf(steps)) <= 0;
  }

  boolean isNegative() {
    return unsigned.testBit(width - 1);
  }

  boolean isZero() {
    return unsigned.signum() == 0;
  }

  boolean isBelow(int limit) {
    return unsigned.compareTo(BigInteger.valueOf(limit)) < 0;
  }

  Bits field(int offset, int size) {
    return new Bits(size, unsigned.shiftRight(offset));
  }

  Bits withField(int offset, Bits field) {
    BigInteger cleared = unsigned.andNot(ones(field.width).shiftLeft(offset));
    return new Bits(width, cleared.or(field.unsigned.shiftLeft(offset)));
  }

  List<Bits> split(int size) {
    List<Bits> parts = new ArrayList<>();
    for (int offset = 0; offset < width; offset += size) {
      parts.add(field(offset, size));
    }
    return parts;
  }

  private static IrType floatType(int width) {
    return width == 16 ? IrType.HALF : width == 32 ? IrType.FLOAT : IrType.DOUBLE;
  }

  @Override
  public String toString() {
    return "s" + width + " 0x" + unsigned.toString(16);
  }
}
