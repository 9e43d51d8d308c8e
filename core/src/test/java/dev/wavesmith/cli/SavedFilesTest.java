package dev.wavesmith.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A file as editors save it gives the clean file's result; a pasted one, a message on the cause.
 */
class SavedFilesTest {
  @TempDir Path directory;

  private static String example() throws IOException {
    return Files.readString(Path.of("../examples/saxpy.s"));
  }

  private Run assemble(byte[] text) throws IOException {
    Files.write(Files.createDirectories(directory.resolve("my files")).resolve("k 1.s"), text);
    return Run.in(directory, "asm", "my files/k 1.s", "-o", "my files/out");
  }

  private byte[] bytesOf(byte[] text) throws IOException {
    assertThat(assemble(text)).isEqualTo(new Run(0, "", ""));
    return Files.readAllBytes(directory.resolve("my files/out"));
  }

  @Test
  void savedFormsGiveTheSameBytes() throws IOException {
    String clean = example();
    byte[] expected = bytesOf(clean.getBytes(UTF_8));
    List<String> forms =
        List.of(
            clean.replace("\n", "\r\n"),
            clean.replace("\n", "\r"),
            "\ufeff" + clean,
            clean.stripTrailing(),
            clean.replace("\n", " \t\n"),
            clean.replace("1]\n", "1]\t# a list\n").replace("}\n", "}\t; a map\n"),
            clean.replaceAll("(?m)^ +([sv]_\\w+) +", "\t$1\t"),
            clean.replace("\n", " ; café\n"),
            Pattern.compile("(?m)^ +[sv]_\\w+")
                .matcher(clean)
                .replaceAll(found -> found.group().toUpperCase(Locale.ROOT)));
    for (String form : forms) {
      assertThat(form).isNotEqualTo(clean);
      assertThat(bytesOf(form.getBytes(UTF_8))).isEqualTo(expected);
    }
    assertThat(bytesOf(clean.replace("\n", " ; café\n").getBytes(ISO_8859_1))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s_endpgm|s_nop\u00a00|non-breaking space",
        "s_endpgm|s_mov_b32 s0, \u20131|typographic dash",
        "s_endpgm|s_nop\u200b 0|invisible character (U+200B)",
        "s_endpgm|s_nop 0\033[0m|color code",
        "s_endpgm|```|Markdown",
        "s_endpgm|v_mov_b32 V0, v1|registers are written in lower case: v0",
        "s_endpgm|v_mov_b32 v0, V1|registers are written in lower case: v1",
        "s_endpgm|s_mov_b64 S[0:1], 0|registers are written in lower case: s[...]",
        "s_endpgm|s_mov_b64 s[0:1], EXEC|registers are written in lower case: exec",
        "s_endpgm|ds_read_b32 v0, v1 OFFSET:4|modifiers are written in lower case: offset",
        "s_endpgm|s_mov_b64 s[BASE:BASE+1], 0|'BASE' has no value",
        "s_endpgm|1600: 00 00 81 bf  s_endpgm|listing from llvm-objdump",
        "s_endpgm|1600: bf810000 s_endpgm|listing from llvm-objdump",
        "s_endpgm|<L0>:|listing from llvm-objdump",
        "s_endpgm|v_add_f32 v0, -V1, v2|registers are written in lower case: v1",
        "s_endpgm|x = %v[0:3]|CLRX",
        "s_endpgm|'.macro m\n\u00a0.endm'|line 38 has a non-breaking space",
        "s_endpgm|'.if 0\n\u00a0 .else\n.endif'|line 38 has a non-breaking space",
        ".end_amdgpu_metadata|'\u00a0.end_amdgpu_metadata'|non-breaking space",
        "--gfx942|\u2014gfx942|typographic dash",
        "s_endpgm|'.altmacro\n.macro m off\nglobal_load_dword v0, v[0:1], off\n.endm\nm 4'|llvm15",
        "s_endpgm|s_nop 0 # wait|write ; or //",
        "s_endpgm|.regvar a:v|CLRX",
        ".amdgcn_target|.gpu|CLRX",
        ".amdgcn_target|Disassembly of section|listing from llvm-objdump",
        "'.amdgcn_target '|.amdgcn_target\u00a0|non-breaking space",
        "'.wavefront_size: '|.wavefront_size:\u00a0|non-breaking space",
        "- .name: saxpy|\u2013 .name: saxpy|typographic dash",
        "'  - .name: saxpy'|'\t\t\t- .name: saxpy'|indented with a tab"
      })
  void pastedTextGetsItsCause(String clean, String pasted, String cause) throws IOException {
    Run run = assemble(example().replace(clean, pasted).getBytes(UTF_8));
    assertThat(run.exitCode()).isNotZero();
    assertThat(run.err().lines().filter(line -> line.startsWith("hint: ")).findFirst())
        .hasValueSatisfying(hint -> assertThat(hint).contains(cause));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "llvm-mc|v_mov_b32 v0, V1|registers are written in lower case: v1",
        "llvm-mc -disassemble|0x00,\u00a00x00|line 1 has a non-breaking space",
        "llc -run-pass=none|'---\nname:\u00a0k\n\nbody:'|line 2 has a non-breaking space",
        "llc -run-pass=none|'```mir\n---'|this is the fence",
        "FileCheck --input-file=in|CHECK: {{^}}\u2013|the pattern has a typographic dash"
      })
  void dropInsNameCausesUnlessTheyAreExact(String command, String text, String cause)
      throws IOException {
    Files.writeString(directory.resolve("in"), text);
    assertThat(Run.in(directory, (command + " in").split(" ", -1)).err())
        .contains("hint: " + cause);
    assertThat(Run.in(directory, (command + " in --dialect=llvm22").split(" ", -1)).err())
        .doesNotContain("hint: ");
  }

  @Test
  void pastedFlagGetsItsCause() {
    assertThat(Run.in(directory, "asm", "k.s", "\u2013o", "out").err())
        .contains("hint: the argument '\u2013o' has a typographic dash");
  }

  @Test
  void everyReaderOfTextNamesUtf16() throws IOException {
    Files.writeString(directory.resolve("in"), "# CHECK: 0x00\n", UTF_16);
    for (String command :
        List.of("FileCheck", "llvm-mc -disassemble", "llvm-mc", "llc -run-pass=none", "check")) {
      assertThat(Run.in(directory, (command + " in").split(" ", -1)).err()).contains("UTF-16");
    }
  }

  @Test
  void mirMayBeIndentedWithTabs() throws IOException {
    String clean = "---\nname: k\nbody: |\n  bb.0:\n\n    S_ENDPGM 0\n...\n";
    Run expected = printMir(clean);
    assertThat(expected.out()).contains("S_ENDPGM");
    assertThat(printMir(clean.replace("  ", "\t"))).isEqualTo(expected);
    assertThat(printMir(clean.replace("\n", "\t\n"))).isEqualTo(expected);
    assertThat(printMir(clean.replace("...", "\t# a note\n..."))).isEqualTo(expected);
  }

  private Run printMir(String text) throws IOException {
    Files.writeString(directory.resolve("k.mir"), text);
    return Run.in(directory, "llc", "-mtriple=amdgcn", "-run-pass=none", "k.mir", "-o", "-");
  }

  @Test
  void mirNamesOddCharactersToo() throws IOException {
    Files.writeString(
        directory.resolve("k.mir"), "---\nname: k\nbody: |\n  bb.0:\n    S_ENDPGM\u00a00\n");
    Run run = Run.in(directory, "llc", "-mtriple=amdgcn", "-run-pass=none", "k.mir");
    assertThat(run.err()).contains("hint: this line has a non-breaking space");
  }
}
