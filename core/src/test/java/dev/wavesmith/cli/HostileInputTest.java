package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Assembly that would run for hours, or fill the memory or the disk, gets one short error. */
class HostileInputTest {
  @TempDir Path directory;

  private Run assemble(String text, String flag) throws IOException {
    Files.writeString(directory.resolve("in.s"), text);
    return Run.in(directory, "asm", "-mcpu=gfx942", "-c", "in.s", "-o", "out.o", flag);
  }

  static List<?> runaways() {
    String deep = "levels deep; raise the limit with --max-nesting";
    String large = "section .text is larger than the limit";
    String output = "the output is larger than the limit";
    String ahead = "at this rate the input expands to more than 50000000 lines";
    String table = "the table of symbols and relocations that macros make is larger";
    return List.of(
        arguments(".macro m\nm\nm\n.endm\nm\n", deep),
        arguments(".include \"in.s\"\n.include \"in.s\"\n", deep),
        arguments(".long " + "(".repeat(100_000) + "1\n", deep),
        arguments(".rept 1000000000\ns_nop 0\n.endr\n", "expands to more than 50000000 lines"),
        arguments(".rept 100000\n.rept 100000\n\n.endr\n.endr\n", ahead),
        arguments(".altmacro\n.macro m n\n.if n\nm %(n-1)\nm %(n-1)\n.endif\n.endm\nm 60\n", ahead),
        arguments(".macro m a\nm \\a\\a\n.endm\nm x\n", "the expansion is larger"),
        arguments(".rept 40000000\nl\\+:\n.endr\n", table),
        arguments(".rept 40000000\n.quad x\n.endr\n", table),
        arguments(".rept 40000000\n.pushsection .data\n.endr\n", table),
        arguments(".rept 1000\n.fill 1000000000000, 8, 1\n.endr\n", large),
        arguments(".space 0x7fffffffffff\n", large),
        arguments(".rept 100\n.subsection \\+\n.space 900000\n.endr\n", output),
        arguments(".rept 100\n.section s\\+\n.space n\n.endr\nn = 900000\n", output),
        arguments(".rept 200\n.section s\\+\n.p2align 19\n.byte 1\n.endr\n", output),
        arguments(".org 0x7fffffff0\n", large),
        arguments(".p2align 31\n", "the alignment is larger"),
        arguments("a: .space 1 - (b - a)\nb:\n", "depends on itself"),
        arguments(".amdgpu_metadata\na: &a [1]\nb: [*a, *a]\n.end_amdgpu_metadata\n", "aliases"));
  }

  @ParameterizedTest(name = "{index}: {1}")
  @MethodSource("runaways")
  void runawayIsStopped(String text, String message) throws IOException {
    Run run = assemble(text, "--max-bytes=1000000");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains(message).containsOnlyOnce("error: ").hasSizeLessThan(1000);
    assertThat(directory.toFile().list()).containsExactly("in.s");
  }

  @Test
  void forecastLetsThroughWhatEndsBelowTheLimit() throws IOException {
    String text = ".macro m\n.rept 1100000\n\n.endr\n.endm\n.rept 2\nm\nm\n.endr\n";
    assertThat(assemble(text, "--max-expanded-lines=4500000")).isEqualTo(new Run(0, "", ""));
    assertThat(assemble(text, "--max-expanded-lines=4300000").exitCode()).isEqualTo(1);
  }

  @Test
  void inputsShareTheLimitOnTheOutput() throws IOException {
    Files.writeString(directory.resolve("in.s"), ".space 900000\n");
    Files.writeString(directory.resolve("list"), "in.s ".repeat(100) + "never-read.s");
    Run run = Run.in(directory, "asm", "-mcpu=gfx942", "--max-bytes=1000000", "@list", "-o", "out");
    assertThat(run.err()).contains("the output is larger than the limit");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void endlessArgumentFileIsNoInternalError() {
    Run run = Run.in(directory, "asm", "@/dev/zero");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).startsWith("wavesmith asm: error: /dev/zero is larger than the limit");
  }

  @Test
  void countOfEmptyMatchesEnds() throws IOException {
    Files.writeString(directory.resolve("c"), "CHECK-COUNT-2000000000: {{a*}}\nCHECK-SAME: b\n");
    Files.writeString(directory.resolve("in"), "aab\n");
    assertThat(Run.in(directory, "FileCheck", "c", "--input-file=in"))
        .isEqualTo(new Run(0, "", ""));
  }

  @Test
  void labelsOfTheFileItselfAreNotLimited() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < 100; index++) {
      text.append("l" + index + ":\n");
    }
    assertThat(assemble(text + ".rept 2\ns_nop 0\n.endr\n", "--max-bytes=2000"))
        .isEqualTo(new Run(0, "", ""));
  }
}
