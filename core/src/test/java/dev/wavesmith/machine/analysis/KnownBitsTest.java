package dev.wavesmith.machine.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.opcode.Op;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

/** Checks each operation against every pair of four-bit values, under all that can be known. */
class KnownBitsTest {
  private static final int WIDTH = 4;
  private static final int ALL = (1 << WIDTH) - 1;

  /** Stands for a result that the operation does not define. */
  private static final int UNDEFINED = Integer.MIN_VALUE;

  @Test
  void sumsAreExact() {
    check((x, y) -> x.add(y, 0), (x, y) -> x + y, true);
    check((x, y) -> x.add(y.not(), 1), (x, y) -> x - y, true);
  }

  @Test
  void logicIsExact() {
    check(KnownBits::and, (x, y) -> x & y, true);
    check(KnownBits::or, (x, y) -> x | y, true);
    check(KnownBits::xor, (x, y) -> x ^ y, true);
  }

  @Test
  void shiftsAreExact() {
    check((x, y) -> x.shift(Op.G_SHL, y), (x, y) -> y < WIDTH ? x << y : UNDEFINED, true);
    check((x, y) -> x.shift(Op.G_LSHR, y), (x, y) -> y < WIDTH ? x >> y : UNDEFINED, true);
    check(
        (x, y) -> x.shift(Op.G_ASHR, y),
        (x, y) -> y < WIDTH ? (x > ALL / 2 ? x | ~ALL : x) >> y : UNDEFINED,
        true);
  }

  @Test
  void productsAndMaximaAreSound() {
    check(KnownBits::multiply, (x, y) -> x * y, false);
    check(KnownBits::unsignedMax, Math::max, false);
  }

  private static void check(
      BinaryOperator<KnownBits> known, IntBinaryOperator actual, boolean isExact) {
    List<KnownBits> states = states();
    for (KnownBits left : states) {
      for (KnownBits right : states) {
        int zeros = ALL;
        int ones = ALL;
        for (int x : values(left)) {
          for (int y : values(right)) {
            int result = actual.applyAsInt(x, y);
            zeros &= result == UNDEFINED ? ALL : ~result;
            ones &= result == UNDEFINED ? ALL : result;
          }
        }
        KnownBits claimed = known.apply(left, right);
        if ((zeros & ones) == 0) {
          assertThat(claimed)
              .isEqualTo(isExact ? state(zeros, ones) : claimed.either(state(zeros, ones)));
        }
      }
    }
  }

  private static KnownBits state(int zeros, int ones) {
    return new KnownBits(WIDTH, BigInteger.valueOf(zeros), BigInteger.valueOf(ones));
  }

  private static List<KnownBits> states() {
    List<KnownBits> states = new ArrayList<>();
    for (int zeros = 0; zeros <= ALL; zeros++) {
      for (int ones = 0; ones <= ALL; ones++) {
        if ((zeros & ones) == 0) {
          states.add(state(zeros, ones));
        }
      }
    }
    return states;
  }

  private static List<Integer> values(KnownBits known) {
    List<Integer> values = new ArrayList<>();
    for (int value = 0; value <= ALL; value++) {
      if ((value & known.zeros().intValue()) == 0 && (~value & known.ones().intValue()) == 0) {
        values.add(value);
      }
    }
    return values;
  }
}
