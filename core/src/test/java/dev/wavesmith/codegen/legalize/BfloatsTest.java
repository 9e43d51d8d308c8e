package dev.wavesmith.codegen.legalize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.text.Mir;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arithmetic on bf16 gives the nearest bfloat to the exact result, which a search finds here. */
class BfloatsTest {
  private static final int SIGN = 0x8000;
  private static final int INFINITY = 0x7f80;
  private static final int DRAWS = 150;

  /** Three bfloats, and the same 64 bits as other types. */
  private static final String TEXT =
      """
      ---
      name: f
      body: |
        bb.0:
          %long:_(i64) = COPY $vgpr0_vgpr1
          %all:_(<4 x bf16>) = G_BITCAST %long
          %x:_(bf16), %y:_(bf16), %z:_(bf16), %w:_(bf16) = G_UNMERGE_VALUES %all
          %int:_(i32) = G_TRUNC %long
          %float:_(f32) = G_BITCAST %int
          %double:_(f64) = G_BITCAST %long
          %three:_(bf16) = G_FCONSTANT bfloat 0xR4040
          %result:_(TYPE) = OPERATION
          S_ENDPGM 0, implicit %result
      """;

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(strings = {"gfx600", "gfx900", "gfx950", "gfx1250"})
  void resultsAreRoundedOnce(String gpu) {
    check(gpu, "G_FADD %x, %y", in -> exact(in, 0).add(exact(in, 1)));
    check(gpu, "G_FSUB %x, %three", in -> exact(in, 0).subtract(BigDecimal.valueOf(3)));
    check(gpu, "G_FMUL %x, %y", in -> exact(in, 0).multiply(exact(in, 1)));
    check(gpu, "G_FMA %x, %y, %z", in -> exact(in, 0).multiply(exact(in, 1)).add(exact(in, 2)));
    check(gpu, "G_FMAXIMUM %x, %y", in -> exact(in, 0).max(exact(in, 1)));
    check(gpu, "G_FNEG %x", in -> exact(in, 0).negate());
    check(gpu, "G_FPTRUNC %float", in -> new BigDecimal(in.field(0, 32).real()));
    check(gpu, "G_FPTRUNC %double", in -> new BigDecimal(in.real()));
    check(gpu, "G_SITOFP %int", in -> new BigDecimal(in.field(0, 32).signed()));
    check(gpu, "G_SITOFP %long", in -> new BigDecimal(in.signed()));
    check(gpu, "G_UITOFP %long", in -> new BigDecimal(in.unsigned()));
  }

  /** In the first four, a tiny part breaks what would be a tie without it. */
  @ParameterizedTest
  @CsvSource({
    "bf16, 'G_FMA %x, %y, %z', 0000_8001_3f81_3fc0, 3fc1",
    "bf16, G_FPTRUNC %double, 3ff0_1000_0000_0001, 3f81",
    "bf16, G_UITOFP %long, 8080_0000_0000_0001, 5f01",
    "bf16, G_SITOFP %int, 0000_0000_4040_0001, 4e81",
    "bf16, 'G_FMAD %x, %y, %z', 0000_8001_3f81_3fc0, 3fc2",
    "bf16, G_FPTRUNC %float, 0000_0000_7f80_0001, 7fc0",
    "bf16, G_FPTRUNC %float, 0000_0000_ffff_ffff, ffff",
    "bf16, G_FFLOOR %x, 0000_0000_0000_bfc0, c000",
    "bf16, 'G_FCOPYSIGN %x, %double', 8000_0000_0000_3f80, bf80",
    "f64, G_FPEXT %x, 0000_0000_0000_3f80, 3ff0_0000_0000_0000",
    "i32, G_FPTOSI %x, 0000_0000_0000_c2c8, ffff_ff9c",
    "i1, 'G_FCMP floatpred(olt), %x, %y', 0000_0000_7f00_7e00, 1",
    "i1, 'G_IS_FPCLASS %x, 256', 0000_0000_0000_7e00, 1",
    "<4 x bf16>, 'G_FMUL %all, %all', 7f00_4040_c000_3f80, 7f80_4110_4080_3f80",
    "<4 x bf16>, 'G_FMA %all, %all, %all', 7f00_4040_c000_3f80, 7f80_4140_4000_4000",
    "bf16, G_VECREDUCE_FMAX %all, 7f00_4040_c000_3f80, 7f00"
  })
  void knownValues(String type, String operation, String input, String result) {
    for (String gpu : List.of("gfx700", "gfx942")) {
      Bits got = run(legalized(gpu, type, operation), new Bits(64, hex(input)));
      assertThat(got.unsigned()).as(gpu).isEqualTo(hex(result));
    }
  }

  @Test
  void theSearchRoundsTiesToEven() {
    assertThat(nearest(new BigDecimal("1.00390625"))).isEqualTo(0x3f80);
    assertThat(nearest(new BigDecimal("-1.01171875"))).isEqualTo(0xbf82);
    assertThat(nearest(new BigDecimal(BigInteger.valueOf(0x1ff).shiftLeft(119))))
        .isEqualTo(INFINITY);
  }

  private void check(String gpu, String operation, Function<Bits, BigDecimal> meaning) {
    MachineFunction function = legalized(gpu, "bf16", operation);
    for (int i = 0; i < DRAWS; i++) {
      Bits input = Bits.join(List.of(finite(), finite(), finite(), finite()));
      BigDecimal exact = meaning.apply(input);
      int got = run(function, input).unsigned().intValue();
      assertThat(exact.signum() == 0 ? got & ~SIGN : got)
          .as("%s of %s", operation, input)
          .isEqualTo(nearest(exact));
    }
  }

  /** Numbers near 1 make sums that need rounding. */
  private Bits finite() {
    int magnitude =
        random.nextBoolean() ? random.nextInt(INFINITY) : 0x3c00 + random.nextInt(0x700);
    return Bits.of(16, magnitude | (random.nextBoolean() ? SIGN : 0));
  }

  private static MachineFunction legalized(String gpu, String type, String operation) {
    String text = TEXT.replace("TYPE", type).replace("OPERATION", operation);
    MachineFunction function = Mir.file(text, Target.parse(gpu)).functions().get(0);
    PassContext context = new PassContext(Dialect.DEFAULT, 2, PassOptions.NONE, new Diagnostics());
    new Legalize().run(function, context);
    assertThat(context.diagnostics().all()).as(operation).isEmpty();
    assertThat(MachineVerifier.verify(function)).as(operation).isEmpty();
    return function;
  }

  private Bits run(MachineFunction function, Bits input) {
    return Evaluator.run(function, Map.of("vgpr0_vgpr1", input), random).results().get(0);
  }

  private static BigInteger hex(String digits) {
    return new BigInteger(digits.replace("_", ""), 16);
  }

  private static BigDecimal exact(Bits input, int element) {
    return valueOf(input.field(16 * element, 16).unsigned().intValue());
  }

  /** For rounding, infinity stands where the next number would be. */
  private static BigDecimal valueOf(int bfloat) {
    return new BigDecimal(bfloat == INFINITY ? 0x1p128 : Float.intBitsToFloat(bfloat << 16));
  }

  private static int nearest(BigDecimal value) {
    BigDecimal magnitude = value.abs();
    int below = 0;
    for (int step = SIGN / 2; step > 0; step /= 2) {
      if (below + step < INFINITY && valueOf(below + step).compareTo(magnitude) <= 0) {
        below += step;
      }
    }
    int side = magnitude.add(magnitude).compareTo(valueOf(below).add(valueOf(below + 1)));
    int bits = side > 0 || (side == 0 && below % 2 == 1) ? below + 1 : below;
    return value.signum() < 0 ? bits | SIGN : bits;
  }
}
