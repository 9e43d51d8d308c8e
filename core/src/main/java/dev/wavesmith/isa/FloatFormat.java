package dev.wavesmith.isa;

/** A binary floating-point format. */
public enum FloatFormat {
  HALF(5, 10, 0x3118L),
  BRAIN(8, 7, 0x3e22L),
  SINGLE(8, 23, 0x3e22f983L),
  DOUBLE(11, 52, 0x3fc45f306dc9c882L);

  private final int exponentBits;
  private final int fractionBits;

  /** The hardware's 1/(2 pi), which is not always the nearest value. */
  final long inverseTwoPi;

  FloatFormat(int exponentBits, int fractionBits, long inverseTwoPi) {
    this.exponentBits = exponentBits;
    this.fractionBits = fractionBits;
    this.inverseTwoPi = inverseTwoPi;
  }

  private int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  public long signBit() {
    return 1L << (exponentBits + fractionBits);
  }

  /** The bits of two to the given power. */
  long powerOfTwo(int exponent) {
    return (long) (bias() + exponent) << fractionBits;
  }

  /** The bits of the nearest value, with ties to even. */
  public long round(double value) {
    long bits = Double.doubleToRawLongBits(value);
    if (this == DOUBLE) {
      return bits;
    }
    long infinity = powerOfTwo(bias() + 1);
    long magnitude;
    if (Double.isNaN(value)) {
      magnitude = infinity | 1L << (fractionBits - 1);
    } else {
      int exponent = Math.min(bias() + 1, Math.max(Math.getExponent(value), 1 - bias()));
      // The significand includes its leading one, which carries into the exponent.
      double significand = Math.rint(Math.scalb(Math.abs(value), fractionBits - exponent));
      magnitude =
          (long) Math.min((double) infinity, (double) powerOfTwo(exponent - 1) + significand);
    }
    return bits < 0 ? magnitude | signBit() : magnitude;
  }

  /**
   * Whether rounding costs only precision: the value neither overflows nor loses bits as a
   * subnormal.
   */
  public boolean hasRangeFor(double value) {
    if (this == DOUBLE || !Double.isFinite(value)) {
      return true;
    }
    long magnitude = round(value) & ~signBit();
    return magnitude >> fractionBits == 0
        ? Math.scalb((double) magnitude, 1 - bias() - fractionBits) == Math.abs(value)
        : magnitude != powerOfTwo(bias() + 1);
  }
}
