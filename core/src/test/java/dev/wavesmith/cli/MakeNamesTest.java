package dev.wavesmith.cli;

import static dev.wavesmith.cli.MakeNames.Side.PREREQUISITE;
import static dev.wavesmith.cli.MakeNames.Side.TARGET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The spellings are those that GNU Make 4.3 reads back as the name. */
class MakeNamesTest {
  @ParameterizedTest
  @CsvSource({
    "k (2).s,   k\\ (2).s,   k\\ (2).s",
    "a:b,       a\\:b,       a\\:b",
    "a%b,       a\\%b,       a%b",
    "a|b,       a|b,         a\\|b",
    "a[x]*?,    a\\[x]\\*\\?, a\\[x]\\*\\?",
    "$(shell).s, $$(shell).s, $$(shell).s",
    "a\\ b\\c,  a\\\\\\ b\\c, a\\\\\\ b\\c",
    "define,    ./define,    ./define"
  })
  void escapes(String name, String asTarget, String asPrerequisite) {
    assertThat(MakeNames.spell(name, TARGET)).isEqualTo(asTarget);
    assertThat(MakeNames.spell(name, PREREQUISITE)).isEqualTo(asPrerequisite);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a;b", "a=b", "a\nb", "a\\", "a ", "a&", "lib(a)", "./~x", ".IGNORE"})
  void refuses(String name) {
    assertThatThrownBy(() -> MakeNames.spell(name, TARGET))
        .isInstanceOf(UsageError.class)
        .hasMessageContaining(name);
  }
}
