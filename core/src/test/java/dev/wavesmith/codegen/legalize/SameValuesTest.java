package dev.wavesmith.codegen.legalize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.codegen.legalize.Evaluator.Outcome;
import dev.wavesmith.codegen.legalize.Program.Range;
import dev.wavesmith.codegen.legalize.Program.Value;
import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.codegen.legalize.build.Workspace;
import dev.wavesmith.codegen.legalize.kinds.WrittenTypes;
import dev.wavesmith.codegen.legalize.rule.Query;
import dev.wavesmith.codegen.legalize.rule.Step;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Target;
import dev.wavesmith.machine.LowLevelType.Kind;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.text.Mir;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Legalized functions compute what they did before, are legal, and pass the verifier. */
class SameValuesTest {
  private static final List<String> GPUS =
      List.of("gfx600", "gfx700", "gfx803", "gfx900", "gfx90a", "gfx1030", "gfx1100", "gfx1250");
  private static final int DRAWS = 8;

  @Property(seed = "1", tries = 800, shrinking = ShrinkingMode.OFF)
  void integersAndVectors(@ForAll Random random) {
    Program program = new Program(random);
    RandomOperations operations = new RandomOperations(program);
    Value value = program.argument(operations.integerType(), Range.INTEGERS);
    for (int steps = 1 + program.below(3); steps > 0; steps--) {
      value = operations.integer(value);
      program.output(value);
    }
    check(program, Target.parse(program.pick(GPUS)), random);
  }

  @Property(seed = "1", tries = 1000, shrinking = ShrinkingMode.OFF)
  void exactFloatingPoint(@ForAll Random random) {
    Program program = new Program(random);
    new RandomReals(program).exact();
    check(program, Target.parse(program.pick(GPUS)), random);
  }

  @Property(seed = "1", tries = 500, shrinking = ShrinkingMode.OFF)
  void logarithmsAndPowers(@ForAll Random random) {
    Program program = new Program(random);
    new RandomReals(program).approximate();
    check(program, Target.parse(program.pick(GPUS)), random);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx600, s64, G_FFLOOR %0, -1e-20, 0, -1",
    "gfx600, s64, G_FCEIL %0, -0.5, 0, -0.0",
    "gfx600, s64, G_FRINT %0, -0.3, 0, -0.0",
    "gfx900, s64, 'G_FREM %0, %1', 0x1p200, 0x3p-200, 0x1p-200",
    "gfx900, s32, 'G_FREM %0, %1', 0x1p100, 3, 1",
    "gfx900, s64, 'afn G_FDIV %0, %1', 1, 0, Infinity",
    "gfx900, s64, 'afn G_FDIV %0, %1', 1, Infinity, 0",
    "gfx942, s32, 'G_FPOW %0, %1', -2, 3, -8",
    "gfx942, s32, 'G_FPOW %0, %1', -0.0, -1, -Infinity",
    "gfx900, s32, afn G_FLOG10 %0, 0x1p-140, 0, -42.1442",
    // The product alone is a tie between two halves, which the tiny addend breaks.
    "gfx700, s16, 'G_FMA %0, %1, %2', 1.5, 1025, 1537"
  })
  void valuesThatLlc22GetsWrong(
      String gpu, String type, String operation, double x, double y, double result) {
    int width = Integer.parseInt(type.substring(1));
    String text =
        """
        ---
        name: f
        body: |
          bb.0:
            %3:_(s128) = COPY $vgpr0_vgpr1_vgpr2_vgpr3
            %0:_(TYPE) = G_EXTRACT %3, 0
            %1:_(TYPE) = G_EXTRACT %3, 64
            %2:_(s16) = G_FCONSTANT half 0xH8001
            %4:_(TYPE) = OPERATION
            S_ENDPGM 0, implicit %4
        """
            .replace("TYPE", type)
            .replace("OPERATION", operation);
    Bits sources =
        Bits.of(128, 0).withField(0, Bits.ofReal(width, x)).withField(64, Bits.ofReal(width, y));
    int tolerance = operation.startsWith("afn") ? 2 : 0;
    for (Dialect dialect : List.of(Dialect.DEFAULT, Dialect.LLVM22)) {
      MachineFunction function = Mir.file(text, Target.parse(gpu)).functions().get(0);
      new Legalize()
          .run(function, new PassContext(dialect, 2, PassOptions.NONE, new Diagnostics()));
      Outcome outcome =
          Evaluator.run(function, Map.of("vgpr0_vgpr1_vgpr2_vgpr3", sources), new Random(1));
      assertThat(outcome.results().get(0).isNear(Bits.ofReal(width, result), tolerance))
          .as("%s gives %s", dialect, outcome)
          .isEqualTo(dialect == Dialect.DEFAULT);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gfx942, s32, 00000005_ffffffff_00100000_00001000",
    "gfx1250, s32, 50010000_01ffffff_fe000000_00001000",
    "gfx1250, s64, 5001003f_ffffffff_fe000000_00001000"
  })
  void eachFieldOfABufferResourceKeepsToItsBits(String gpu, String sizeType, String resource) {
    String text =
        """
        ---
        name: f
        body: |
          bb.0:
            %ones:_(s128) = COPY $vgpr0_vgpr1_vgpr2_vgpr3
            %base:_(p1) = G_CONSTANT i64 4096
            %dirty:_(s32) = COPY $vgpr4
            %stride:_(s16) = G_TRUNC %dirty
            %size:_(TYPE) = G_TRUNC %ones
            %flags:_(s32) = G_CONSTANT i32 5
            %0:_(p8) = G_INTRINSIC intrinsic(@llvm.amdgcn.make.buffer.rsrc), %base, %stride, %size, %flags
            S_ENDPGM 0, implicit %0
        """
            .replace("TYPE", sizeType);
    MachineFunction function = Mir.file(text, Target.parse(gpu)).functions().get(0);
    new Legalize()
        .run(function, new PassContext(Dialect.DEFAULT, 2, PassOptions.NONE, new Diagnostics()));
    Map<String, Bits> arguments =
        Map.of("vgpr0_vgpr1_vgpr2_vgpr3", Bits.of(128, -1), "vgpr4", Bits.of(32, 0xffff_0010));
    assertThat(Evaluator.run(function, arguments, new Random(1)).results())
        .containsExactly(new Bits(128, new BigInteger(resource.replace("_", ""), 16)));
  }

  @Test
  void theEvaluatorComputesKnownValues() {
    MachineFunction function =
        Mir.function(
            "%0:_(<2 x s16>) = COPY $vgpr0",
            "%1:_(s16), %2:_(s16) = G_UNMERGE_VALUES %0",
            "%3:_(s16) = G_SDIV %1, %2",
            "%4:_(<2 x s16>) = G_UADDSAT %0, %0",
            "S_ENDPGM 0, implicit %3, implicit %4");
    assertThat(Evaluator.run(function, Map.of("vgpr0", Bits.of(32, 0x0002_fff9)), new Random(1)))
        .isEqualTo(new Outcome(List.of(Bits.of(16, -3), Bits.of(32, 0x0004_ffff)), true));
    assertThat(Evaluator.run(function, Map.of("vgpr0", Bits.of(32, 7)), new Random(1)).defined())
        .isFalse();
  }

  private static void check(Program program, Target target, Random random) {
    String plain = program.text();
    String text = random.nextInt(3) == 0 ? withKinds(plain, random) : plain;
    String where = target + "\n" + text;
    MachineFunction before = Mir.file(plain, target).functions().get(0);
    MachineFunction after = Mir.file(text, target).functions().get(0);
    PassContext context =
        new PassContext(
            Dialect.DEFAULT, 2 * random.nextInt(2), PassOptions.NONE, new Diagnostics());
    new Legalize().run(after, context);
    assertThat(context.diagnostics().all()).as(where).isEmpty();
    assertThat(MachineVerifier.verify(after)).as(where).isEmpty();
    if (!text.equals(plain)) {
      assertThat(after.entry()).as(where).allMatch(SameValuesTest::hasFittingKinds);
      WrittenTypes.takeFrom(after);
    }
    Builder b = new Builder(new Workspace(after, context));
    for (MachineInstruction instruction : after.entry()) {
      assertThat(isLegal(b, instruction)).as("%s in %s", instruction, where).isTrue();
    }

    int compared = 0;
    for (int i = 0; i < DRAWS; i++) {
      Map<String, Bits> arguments = program.drawArguments();
      Outcome expected = Evaluator.run(before, arguments, random);
      if (expected.defined()) {
        List<Bits> actual = Evaluator.run(after, arguments, random).results();
        assertThat(program.agree(expected.results(), actual))
            .as("%s gives %s, not %s, on %s", arguments, actual, expected.results(), where)
            .isTrue();
        compared++;
      }
    }
    Assume.that(compared > 0);
  }

  /** The same program in the types of newer releases. Any kind will do where it is consistent. */
  private static String withKinds(String text, Random random) {
    String kind = random.nextBoolean() ? "f" : "i";
    return text.replaceAll("\\bs(16|32|64)\\b", kind + "$1").replaceAll("\\bs([0-9]+)\\b", "i$1");
  }

  private static boolean hasFittingKinds(MachineInstruction instruction) {
    return instruction.operands().stream()
        .map(Operand::type)
        .allMatch(
            type ->
                type == null
                    || type.isPointerOrPointerVector()
                    || (type.kind() != Kind.ANY && type.kind().hasSize(type.elementBits())));
  }

  /** A custom rule may leave an instruction as it is. */
  private static boolean isLegal(Builder b, MachineInstruction instruction) {
    String name = instruction.opcode().name();
    if (!name.startsWith("G_") || name.startsWith("G_AMDGPU_")) {
      return true;
    }
    Step step = Families.ALL.decide(Query.of(b, instruction)).step();
    return step == Step.LEGAL || step == Step.CUSTOM;
  }
}
