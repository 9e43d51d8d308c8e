package dev.wavesmith.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuTableTest {
  private static final String BASE =
      """
      family base - a sgprs=1 sgpr-file=1 sgpr-granule=1 vgprs=1 vgpr-file=1 vgpr-granule=1
          vgpr-encoding-granule=1 waves=1 lds=1 lds-granule=1  # continued
          user-sgprs=1 lds-encoding-granule=1 prefetch-lines=1
          scratch-bits=1 scratch-granule=1 cache-line=1 ttmps=1 m0-code=1 flat-scratch-code=1
          scalar-sources=1 buffer-offset=1 image-addresses=1 longest-nop=1 setreg-wait=1
      """;

  private static GpuTable read(Path directory, String rows) throws IOException {
    Path features = Files.writeString(directory.resolve("f.txt"), "features a b c\nimplies b c");
    Path gpus = Files.writeString(directory.resolve("g.txt"), BASE + rows);
    Path fixed = Files.writeString(directory.resolve("x.txt"), "old 6-7\nonce 7\nnew 11+");
    return GpuTable.read(gpus, FeatureTable.read(features, fixed));
  }

  @ParameterizedTest
  @CsvSource({"6, a old", "7, a old once", "8, a", "11, a new", "12, a new"})
  void fixedFeaturesFollowTheGenerationAndNotTheParent(
      int generation, String features, @TempDir Path directory) throws IOException {
    GpuTable table = read(directory, "gpu x base 7.0.0 1\ngpu y x " + generation + ".0.0 2");
    assertThat(table.all().get(1).traits().features()).containsExactly(features.split(" "));
  }

  @ParameterizedTest
  @CsvSource({"'', a", "b, a b c", "=b, a b", "^b, b c"})
  void itemsBuildOnTheParent(String items, String features, @TempDir Path directory)
      throws IOException {
    GpuTable table = read(directory, "gpu x base 9.0.0 0x2c " + items);
    assertThat(table.all().get(0).traits().features()).containsExactly(features.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "gpu x base 9.0.0 1 d | unknown feature 'd'",
        "gpu x other 9.0.0 1 | unknown parent 'other'",
        "gpu x base 9.0.0 0xg | 'g' is not a number in base 16",
        "gpu x base 9.0.0 | expected at least 5 columns",
        "gpu x - 9.0.0 1 | no value for 'sgprs'",
        "family base - | 'base' is defined twice"
      })
  void aMistakeNamesItsLine(String row, String message, @TempDir Path directory) {
    assertThatThrownBy(() -> read(directory, row))
        .hasMessageEndingWith("g.txt:" + (BASE.lines().count() + 1) + ": error: " + message);
  }
}
