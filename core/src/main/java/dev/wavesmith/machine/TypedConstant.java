package dev.wavesmith.machine;

import dev.wavesmith.ir.FloatBits;
import dev.wavesmith.ir.IrType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The value of a {@code G_CONSTANT} or {@code G_FCONSTANT}: an IR type and its bits. */
public final class TypedConstant {
  private final IrType type;
  private final BigInteger signed;

  private TypedConstant(IrType type, BigInteger signed) {
    this.type = type;
    this.signed = signed;
  }

  /** The constant of an integer or floating-point type that has the low bits of {@code bits}. */
  public static TypedConstant of(IrType type, BigInteger bits) {
    int width = (int) type.sizeInBits();
    if (bits.bitLength() < width) {
      return new TypedConstant(type, bits);
    }
    BigInteger modulus = BigInteger.ONE.shiftLeft(width);
    BigInteger low = bits.mod(modulus);
    return new TypedConstant(type, low.testBit(width - 1) ? low.subtract(modulus) : low);
  }

  public static TypedConstant integer(int width, long value) {
    return of(IrType.integer(width), BigInteger.valueOf(value));
  }

  /** The number of a floating-point type that is nearest to {@code value}. */
  public static TypedConstant floating(IrType type, double value) {
    return of(
        type, BigInteger.valueOf(FloatBits.fromDouble(type, Double.doubleToRawLongBits(value))));
  }

  public IrType type() {
    return type;
  }

  public boolean isFloat() {
    return type.kind() == IrType.Kind.FLOAT;
  }

  public int width() {
    return (int) type.sizeInBits();
  }

  public BigInteger signed() {
    return signed;
  }

  public BigInteger unsigned() {
    return signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(width())) : signed;
  }

  /** The low 64 bits, sign-extended from a narrower type. */
  public long longValue() {
    return signed.longValue();
  }

  /** The value of a floating-point constant of up to 64 bits. */
  public double doubleValue() {
    return Double.longBitsToDouble(FloatBits.toDouble(type, longValue()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TypedConstant constant
        && type.equals(constant.type)
        && signed.equals(constant.signed);
  }

  @Override
  public int hashCode() {
    return type.hashCode() * 31 + signed.hashCode();
  }

  /** The constant as MIR spells it, with its type. */
  @Override
  public String toString() {
    if (isFloat()) {
      return type + " " + FloatBits.spell(type, unsigned());
    }
    return type + " " + (width() == 1 ? Boolean.toString(signed.signum() != 0) : signed.toString());
  }
}
