package dev.wavesmith.object.bundle;

import static dev.wavesmith.object.bundle.Packing.archive;
import static dev.wavesmith.object.bundle.Packing.bundle;
import static dev.wavesmith.object.bundle.Packing.compressed;
import static dev.wavesmith.object.bundle.Packing.joined;
import static dev.wavesmith.object.bundle.Packing.member;
import static dev.wavesmith.object.bundle.Packing.offloadBinary;
import static dev.wavesmith.object.bundle.Packing.windowsImage;
import static dev.wavesmith.object.bundle.Packing.windowsObject;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wavesmith.api.Assembler;
import dev.wavesmith.api.Assembly;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainersTest {
  private static final byte[] OLD = objectFor("gfx900");
  private static final byte[] NEW = objectFor("gfx1100");
  private static final byte[] BOTH = bundle(List.of(OLD, NEW));

  private static byte[] objectFor(String gpu) {
    Assembly result =
        Assembler.of(Target.parse(gpu)).assembleRelocatable(Source.of("k.s", "s_endpgm"));
    return ((Assembly.Success) result).codeObject().toBytes();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  private static List<String> contents(byte[] file) {
    return CodeObjects.in(file, Limits.DEFAULT).stream()
        .map(found -> (found.member() + " " + CodeObjects.describe(found.file())).strip())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bundlesOfVersionOneEndWithTheirStream(boolean zstd) throws IOException {
    // Noise does not compress and zeros are one run, so the stream has every kind of block.
    byte[] filler = new byte[600_000];
    new Random(1).nextBytes(filler);
    Arrays.fill(filler, 300_000, filler.length, (byte) 0);
    byte[] large = compressed(bundle(List.of(filler, OLD)), 1, zstd);
    byte[] small = compressed(bundle(List.of(NEW)), 1, zstd);

    assertThat(contents(joined(large, joined(small, joined(new byte[9], large)))))
        .containsExactly("gfx900", "gfx1100", "gfx900");
  }

  @Test
  void offloadBinariesOfBothVersionsFollowEachOther() {
    assertThat(
            contents(joined(offloadBinary(1, List.of(NEW)), offloadBinary(2, List.of(OLD, NEW)))))
        .containsExactly("gfx1100", "gfx900", "gfx1100");
    assertThatThrownBy(() -> contents(offloadBinary(3, List.of(OLD))))
        .hasMessage("offload binaries of version 3 are not supported");
    assertThatThrownBy(() -> contents(offloadBinary(1, List.of(bytes("BC\u00c0\u00de")))))
        .hasMessageContaining("only LLVM bitcode");
  }

  @Test
  void windowsFilesKeepTheirBundlesInASection() {
    assertThat(contents(windowsImage(".hip_fat", BOTH))).containsExactly("gfx900", "gfx1100");
    assertThat(contents(windowsObject(".hip_fatbin", BOTH, false))).hasSize(2);
    assertThat(contents(windowsObject(".llvm.offloading", offloadBinary(1, List.of(OLD)), true)))
        .containsExactly("gfx900");
    assertThatThrownBy(() -> contents(windowsImage(".hipFatB", BOTH)))
        .hasMessage("it holds no AMDGPU code object");
  }

  @Test
  void archivesNameTheirMembers() {
    assertThat(contents(mixedArchive()))
        .containsExactly(
            "a.o gfx900",
            "a long name of a member.o gfx1100",
            "bsd name.obj gfx900",
            "bsd name.obj gfx1100");
    assertThatThrownBy(() -> contents(bytes("!<thin>\n"))).hasMessageContaining("thin archive");
    assertThatThrownBy(() -> contents(archive(List.of(member("cut.o/", Arrays.copyOf(OLD, 70))))))
        .hasMessageStartingWith("cut.o: truncated");
  }

  private static byte[] mixedArchive() {
    byte[] host = windowsObject(".hip_fatbin", BOTH, false);
    return archive(
        List.of(
            member("/", new byte[4]),
            member("//", bytes("unused/\na long name of a member.o/\n")),
            member("a.o/", OLD),
            member("notes.txt/", bytes("odd")),
            member("/8", NEW),
            member("#1/14", joined(bytes("bsd name.obj\0\0"), host))));
  }

  @Test
  void sourcesThatStartLikeAContainerAreNone() {
    for (String start : List.of("MZ_LOOP:", "CCOB_SIZE = 4", "d", "")) {
      assertThat(Container.of(bytes(start + "\ns_nop 0".repeat(20)))).isNull();
    }
  }

  @Test
  void damagedFilesAreReadOrRefusedWithAMessage() throws IOException {
    Random random = new Random(13);
    byte[] packed = joined(compressed(BOTH, 1, true), compressed(BOTH, 1, false));
    int refused = 0;
    for (byte[] file :
        List.of(
            mixedArchive(),
            packed,
            offloadBinary(2, List.of(OLD, NEW)),
            windowsImage(".hip_fat", BOTH),
            windowsObject(".hip_fatbin", BOTH, true))) {
      for (int round = 0; round < 2000; round++) {
        byte[] damaged =
            Arrays.copyOf(file, round % 4 == 0 ? random.nextInt(file.length) + 1 : file.length);
        damaged[random.nextInt(Math.min(damaged.length, 300))] = (byte) random.nextInt();
        try {
          assertThat(contents(damaged)).isNotEmpty();
        } catch (InputError expected) {
          refused++;
        }
      }
    }
    assertThat(refused).isBetween(2000, 9000);
  }
}
