package dev.wavesmith.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MachineCompilerTest {
  private static final MachineCompiler GFX900 = MachineCompiler.of(Target.parse("gfx900"));

  private static String function(String name, String line, int times) {
    return "---\nname: " + name + "\nbody: |\n  bb.0:\n" + ("    " + line + "\n").repeat(times);
  }

  private static String mirOf(Transformation result) {
    assertThat(result.diagnostics()).isEmpty();
    return ((Transformation.Success) result).mir();
  }

  @Test
  void runsAPassUnderItsOption() throws IOException {
    Source input = Source.read(Path.of("src/test/files/mir/scalar-addresses.mir"));
    MachineCompiler enabled = GFX900.withOption("amdgpu-enable-global-sgpr-addr", "true");

    assertThat(mirOf(enabled.run(input, "si-fixup-vector-isel"))).contains("_SADDR");
    assertThat(mirOf(GFX900.run(input, "si-fixup-vector-isel"))).doesNotContain("_SADDR");
  }

  @Test
  void refusesAnOptionThatAPassCannotHonour() {
    Source input = Source.of("in.mir", function("f", "S_NOP 0", 1));
    MachineCompiler compiler = GFX900.withOption("schedmodel", "false");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> compiler.run(input, "postmisched"))
        .withMessage("postmisched does not support -schedmodel=0");
  }

  @Test
  void passesOnTheTargetsFeatures() {
    Source input = Source.of("in.mir", function("f", "S_NOP 0, implicit $vcc", 1));

    assertThat(mirOf(MachineCompiler.of(Target.parse("gfx1010")).run(input)))
        .contains("implicit $vcc_lo\n");
    assertThat(
            mirOf(
                MachineCompiler.of(Target.parse("gfx1010:xnack-", "+wavefrontsize64")).run(input)))
        .contains("implicit $vcc\n", "-xnack");
  }

  @Test
  void reportsTheFirstBadFunctionWhicheverThreadFindsIt() {
    String slow = function("slow", "S_NOP 0", 20_000) + "    S_NOP $sgpr0\n";
    Transformation result = GFX900.run(Source.of("in.mir", slow + function("quick", "S_NOP", 1)));

    assertThat(result).isInstanceOf(Transformation.Failure.class);
    assertThat(result.diagnostics())
        .singleElement()
        .satisfies(
            error ->
                assertThat(error.location())
                    .contains(new Diagnostic.Location("in.mir", 20_005, 5)));
  }

  @Test
  void printsFunctionsInTheirOrderFromManyThreads() {
    StringBuilder input = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      input.append(function("f" + i, "S_NOP " + i, 1000 / (i + 1)));
      expected.add("name:            f" + i);
    }

    assertThat(
            mirOf(GFX900.run(Source.of("in.mir", input.toString())))
                .lines()
                .filter(line -> line.startsWith("name:")))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void compilesFinishedCodeToALoadableImage() {
    Assembly result =
        GFX900.compile(Source.of("in.mir", function("f", "S_ENDPGM 7", 1)), "branch-relaxation");

    byte[] image = ((Assembly.Success) result).codeObject().toBytes();
    assertThat(image[16]).as("ET_DYN").isEqualTo((byte) 3);
    assertThat(image).containsSequence(0x07, 0x00, 0x81, 0xbf);
    assertThat(GFX900.compile(Source.of("in.mir", "name: [f]"), "branch-relaxation"))
        .isInstanceOf(Assembly.Failure.class);
  }

  @Test
  void refusesUnknownSettings() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GFX900.run(Source.of("in.mir", ""), "machine-cse"))
        .withMessageContaining("machine-cse");
    assertThatIllegalArgumentException().isThrownBy(() -> GFX900.withOption("nothing", "1"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GFX900.withOption("pass-remarks-missed", "gisel"))
        .withMessageContaining("only llc");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GFX900.withOption("amdgpu-enable-global-sgpr-addr", "2"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GFX900.withOption("amdgpu-s-branch-bits", "9223372036854775808"))
        .withMessageContaining("no value for amdgpu-s-branch-bits");
  }

  @Test
  void readsLinesThatEndInACarriageReturnAlone() {
    String text = "# a comment\n---\nname: f\nbody: |\n  bb.0:\n    S_NOP 7\n...\n";
    assertThat(mirOf(GFX900.run(Source.of("in.mir", text.replace('\n', '\r')), "none")))
        .contains("S_NOP 7")
        .isEqualTo(mirOf(GFX900.run(Source.of("in.mir", text), "none")));
  }
}
