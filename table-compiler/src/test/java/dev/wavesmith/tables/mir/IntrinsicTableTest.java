package dev.wavesmith.tables.mir;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntrinsicTableTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          div . scale                 | div.scale is listed twice
          =trait FLOAT_MATH dvi.*     | dvi.* matches no intrinsic above
          =called-by G_X di           | di matches no intrinsic above
          =called-by G_X div div      | the family div is listed twice
          =becomes G_X div.* *.scale  | *.scale becomes G_X already
          =is PURE div.*              | expected =called-by, =trait or =becomes
          """)
  void refusesAMistakeWithItsLine(String row, String message, @TempDir Path directory)
      throws IOException {
    Path file = Files.writeString(directory.resolve("t.txt"), "div . fmas scale\n" + row + "\n");
    assertThatThrownBy(() -> IntrinsicTable.read(file)).hasMessage(file + ":2: error: " + message);
  }
}
