package dev.wavesmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestCommandTest {
  @TempDir Path directory;

  private Run run(String text, String... flags) throws IOException {
    Files.writeString(directory.resolve("it's a.test"), text);
    String[] arguments = new String[flags.length + 2];
    arguments[0] = "test";
    arguments[1] = ".";
    System.arraycopy(flags, 0, arguments, 2, flags.length);
    return Run.in(directory, arguments);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "; RUN: echo 'a  b' \\\r\n; RUN:   | tr a c | FileCheck %s -strict-whitespace\r\nCHECK: c  b",
        "RUN: echo a > %t && echo b >> \"%t\"; FileCheck '%s' < %t\nCHECK: a\nCHECK-NEXT: b",
        "RUN: not --crash FileCheck 2>&1 >/dev/null | FileCheck %s\nCHECK: not specified",
        "RUN: false || not false && not not true",
        "RUN: for x in 1 2; do echo $x; done | FileCheck %s\nCHECK: 2",
        "RUN: mkdir %t && cd %t\nRUN: export A=1\nRUN: echo $A 100%% > f\nRUN: grep -q '1 100.$' %t/f",
        "DEFINE: %{a} = 1\nDEFINE: %{b} = %{a}%(line+1)\nREDEFINE: %{a} = 2\nRUN: test %{b} = 23",
        "RUN: test %{s:basename} = \"it's a.test\" && touch %t && test %{t:stem}.tmp -ef %{/t:real}",
        "RUN: test %{s:real} -ef %{fs-src-root}%:s && test %{/S:regex_replacement} = %/p",
        "RUN: true\nEND.\nRUN: false",
        "XFAIL: *\nRUN: false",
        "REQUIRES: shell && !(asserts || other), target={{amdgcn.*}}\nRUN: true"
      })
  void passes(String text) throws IOException {
    assertThat(run(text, "--dialect=default")).isEqualTo(new Run(0, "1 passed, 0 failed\n", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RUN: true\nRUN: false | echo",
        "RUN: FileCheck | cat",
        "RUN: not echo",
        "RUN: not no-such-command",
        "RUN: echo < missing",
        "RUN: echo |",
        "RUN: echo 'open",
        "RUN: echo \\",
        "RUN:",
        "XFAIL: *\nRUN: true",
        "REQUIRES: a b\nRUN: true",
        "REDEFINE: %{a} = 1\nRUN: true"
      })
  void fails(String text) throws IOException {
    Run run = run(text, "--dialect=default");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).contains("it's a.test").endsWith("0 passed, 1 failed\n");
  }

  @Test
  void skipsWhatItCannotRunUnlessTheFeatureIsGiven() throws IOException {
    String text = "REQUIRES: asserts\nRUN: %tool";
    assertThat(run(text).out()).isEqualTo("0 passed, 0 failed, 1 skipped\n");
    assertThat(run(text, "--feature=asserts", "-Dtool=true").out())
        .isEqualTo("1 passed, 0 failed\n");
  }

  @Test
  void triesOlderDialectsOnlyWhenNoneIsNamed() throws IOException {
    String text = "RUN: test $WAVESMITH_DIALECT = llvm12";
    assertThat(run(text).out()).contains("under --dialect=llvm12\n1 passed");
    assertThat(run(text, "--dialect=default").out())
        .contains(
            "line 1 exits with 1",
            "WAVESMITH_DIALECT=default\n test $WAVESMITH_DIALECT = llvm12\n");
  }

  @Test
  void givesUpOnAFileThatNeverEnds() throws IOException {
    assertThat(run("RUN: sleep 600", "--timeout=1").out())
        .contains("--timeout", "0 passed, 1 failed");
  }

  @Test
  void nothingToRunIsAnError() {
    assertThat(Run.in(directory, "test", ".").exitCode()).isEqualTo(2);
    assertThat(Run.in(directory, "test", "missing").exitCode()).isEqualTo(2);
  }

  @Test
  void launcherTrainingPasses() {
    Run run =
        Run.in(
            Path.of("..").toAbsolutePath(),
            "test",
            "--dialect=default",
            "libexec/training.test",
            "-D",
            "inputs=" + Path.of("src/test/files").toAbsolutePath());
    assertThat(run.out()).isEqualTo("1 passed, 0 failed\n");
  }

  @Test
  void passesOverNoFileForTheWayItWasSaved() throws IOException {
    Files.writeString(directory.resolve("UPPER.ASM"), "RUN: true");
    Files.writeString(directory.resolve("wide.s"), "RUN: true", StandardCharsets.UTF_16);
    assertThat(run("RUN: true\rRUN: false\r", "--dialect=default").out())
        .contains("line 2 exits with 1", "wide.s is in UTF-16")
        .endsWith("1 passed, 2 failed\n");
  }
}
