package dev.wavesmith.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DiagnosticTest {
  @Test
  void caretFollowsTabsAndIgnoresByteOrderMarkAndCarriageReturn() {
    Source source = Source.of("a.s", "\ufeffnop\r\n\tadd x, y\r\n");
    assertThat(Diagnostic.error(source.span(10, 14), "bad").withHint("try z").render())
        .isEqualTo("a.s:2:6: error: bad\n        add x, y\n            ^~~~\nhint: try z\n");
  }

  @Test
  void positionAtTheEndOfTheTextGetsACaret() {
    assertThat(Diagnostic.warning(Source.of("a.s", "ab").at(2), "more").render())
        .isEqualTo("a.s:1:3: warning: more\nab\n  ^\n");
  }

  @Test
  void placeInAMacroIsShownInItsBodyOrAsLlvmShowsIt() {
    Source main = Source.of("main.s", "inc\n");
    Source library = Source.included("lib.s", "body\ncall\n".getBytes(UTF_8), main.at(0));
    Source expansion = Source.expansion("body\n".getBytes(UTF_8), library.at(5), library::at);
    Diagnostic error = Diagnostic.error(expansion.at(1), "bad").withHint("help");

    assertThat(error.render().lines().filter(line -> line.contains(": ")))
        .containsExactly(
            "lib.s:1:2: error: bad",
            "hint: help",
            "lib.s:2:1: note: while in macro instantiation",
            "main.s:1:1: note: included from here");
    assertThat(error.renderAsLlvm(Dialect.LLVM22).lines().filter(line -> line.contains(":")))
        .containsExactly(
            "<instantiation>:1:2: error: bad",
            "Included from main.s:1:",
            "lib.s:2:1: note: while in macro instantiation");
  }
}
