package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.build.Types;
import dev.wavesmith.source.Dialect;

/** The common tests of rules. An {@code index} names one of the instruction's types: 0 for T0. */
public final class Conditions {
  private Conditions() {}

  public static Condition typeIn(int index, LowLevelType... types) {
    return q -> {
      for (LowLevelType type : types) {
        if (type.equals(q.type(index))) {
          return true;
        }
      }
      return false;
    };
  }

  /** T0 and T1 are exactly these. */
  public static Condition types(LowLevelType first, LowLevelType second) {
    return q -> q.type(0).equals(first) && q.type(1).equals(second);
  }

  public static Condition isScalar(int index) {
    return q -> q.type(index).isScalar();
  }

  public static Condition isPointer(int index) {
    return q -> q.type(index).isPointer();
  }

  public static Condition isVector(int index) {
    return q -> q.type(index).isVector();
  }

  public static Condition isVectorOf(int index, LowLevelType element) {
    return q -> q.type(index).isVector() && q.type(index).element().equals(element);
  }

  public static Condition scalarNarrowerThan(int index, int bits) {
    return q -> q.type(index).isScalar() && q.bits(index) < bits;
  }

  public static Condition scalarWiderThan(int index, int bits) {
    return q -> q.type(index).isScalar() && q.bits(index) > bits;
  }

  public static Condition vectorNarrowerThan(int index, int bits) {
    return q -> q.type(index).isVector() && q.bits(index) < bits;
  }

  public static Condition vectorWiderThan(int index, int bits) {
    return q -> q.type(index).isVector() && q.bits(index) > bits;
  }

  /** An odd number of elements of 2 to 31 bits, which do not fill whole dwords. */
  public static Condition isSmallOddVector(int index) {
    return q -> {
      LowLevelType type = q.type(index);
      return type.isVector()
          && type.count() % 2 != 0
          && type.elementBits() > 1
          && type.elementBits() < 32
          && type.bits() % 32 != 0;
    };
  }

  /** See {@link Types#isRegisterType}. */
  public static Condition isRegisterType(int index) {
    return q -> Types.isRegisterType(q.target(), q.type(index));
  }

  /** See {@link Types#isRegisterClassType}. */
  public static Condition isRegisterClassType(int index) {
    return q ->
        q.has(Dialect.Switch.OLDER_LEGAL_TYPES)
            ? Types.isRegisterType(q.target(), q.type(index))
            : Types.isRegisterClassType(q.target(), q.type(index));
  }
}
