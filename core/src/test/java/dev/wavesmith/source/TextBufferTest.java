package dev.wavesmith.source;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TextBufferTest {
  @Property(seed = "1")
  void numbersReadAsTheJdkWritesThem(@ForAll long value) {
    TextBuffer text = new TextBuffer(0).decimal(value).append(' ').unsignedDecimal(value);
    assertThat(text.append(' ').hex(value).append(' ').upperHex(value, 8).toString())
        .isEqualTo("%d %s %x %08X".formatted(value, Long.toUnsignedString(value), value, value));
  }

  @Example
  void paddingCountsTabsAndCharactersAndIsAtLeastOneSpace() {
    TextBuffer text = new TextBuffer().append("first\n\té").padToColumn(12).append('|');
    assertThat(text.padToColumn(4).toString()).isEqualTo("first\n\té   | ");
  }
}
