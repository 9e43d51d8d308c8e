package dev.wavesmith.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.wavesmith.api.FunctionInfo.InstructionKind;
import dev.wavesmith.cli.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectorTest {
  private static final Target GFX942 = Target.parse("gfx942");
  private static final Inspector INSPECTOR = Inspector.of(GFX942);
  private static final Path SAXPY = Path.of("../examples/saxpy.s").toAbsolutePath();

  private static final Source FUNCTIONS =
      Source.of(
          "f.s",
          """
          .type f,@function
          f: v_mov_b32 v7, 0
          again: v_add_u32 v7, 1, v7
            s_sub_u32 s2, s2, 1
            s_cbranch_scc0 again
            s_endpgm
          .type g,@function
          g: s_endpgm
          """);

  @ParameterizedTest
  @CsvSource({"TEXT, --format=text", "JSON, --format=json", "HTML, --html"})
  void writesWhatTheCommandDoes(Inspector.Format format, String flag) throws IOException {
    assertThat(success(INSPECTOR.withFormat(format).inspect(Source.read(SAXPY))).text())
        .contains("saxpy")
        .isEqualTo(Run.in(SAXPY.getParent(), "info", flag, SAXPY.toString()).out());
  }

  @Test
  void countsRegistersInstructionsAndLoops() {
    FunctionInfo function = success(INSPECTOR.inspect(FUNCTIONS)).functions().get(0);
    assertThat(function.kernel()).isEmpty();
    assertThat(function.codeBytes()).isEqualTo(20);
    assertThat(function.used()).isEqualTo(new Registers(8, 0, 3));
    assertThat(function.mostLive()).isEqualTo(new Registers(1, 0, 1));
    assertThat(function.instructions())
        .containsOnlyKeys(InstructionKind.values())
        .contains(entry(InstructionKind.VALU, 2), entry(InstructionKind.SALU, 1));
    assertThat(function.loops()).hasSize(1);
    assertThat(function.loops().get(0).place()).isEqualTo("f.s:3");
    assertThat(function.loops().get(0).instructions()).containsEntry(InstructionKind.VALU, 1);
  }

  @Test
  void aCodeObjectHasTheFiguresOfItsSource() throws IOException {
    Source source = Source.read(SAXPY);
    CodeObject code = ((Assembly.Success) Assembler.of(GFX942).assemble(source)).codeObject();
    FunctionInfo function = success(INSPECTOR.inspect(code)).functions().get(0);
    assertThat(function).isEqualTo(success(INSPECTOR.inspect(source)).functions().get(0));
    assertThat(function.kernel()).contains(code.kernels().get(0));
    assertThat(Inspector.of(Target.parse("gfx900")).inspect(code))
        .isInstanceOf(Inspection.Failure.class);
  }

  @Test
  void picksByName() {
    assertThat(success(INSPECTOR.withKernel("g").inspect(FUNCTIONS)).functions())
        .extracting(FunctionInfo::name)
        .containsExactly("g");
    Inspection result = INSPECTOR.withKernel("g").withKernel("h").inspect(FUNCTIONS);
    assertThat(((Inspection.Failure) result).diagnostics())
        .extracting(Diagnostic::message)
        .containsExactly("f.s has no kernel or function 'h'");
  }

  private static Inspection.Success success(Inspection result) {
    assertThat(result.diagnostics()).isEmpty();
    return (Inspection.Success) result;
  }
}
