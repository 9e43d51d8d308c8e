package dev.wavesmith.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.object.bundle.Packing;
import dev.wavesmith.object.elf.ByteSink;
import dev.wavesmith.object.elf.ElfFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisassemblerTest {
  private static final String PROGRAM =
      """
      .globl k, table
      .p2align 8
      .type k,@function
      k:
        s_getpc_b64 s[0:1]
        s_add_u32 s0, s0, table@gotpcrel32@lo+4
        s_addc_u32 s1, s1, table@gotpcrel32@hi+12
      again:
        s_cbranch_scc0 again
        s_endpgm
      .size k, .-k
      .data
      table: .quad k, elsewhere+8
      .bss
      .zero 16
      .rodata
      .p2align 6
      .amdhsa_kernel k
        .amdhsa_next_free_vgpr 4
        .amdhsa_next_free_sgpr 4
      .end_amdhsa_kernel
      .amdgpu_metadata
      amdhsa.version: [1, 2]
      amdhsa.kernels: []
      .end_amdgpu_metadata
      """;

  @ParameterizedTest
  @ValueSource(strings = {"gfx600", "gfx803", "gfx950", "gfx1010", "gfx1100", "gfx1250"})
  void randomCodeComesBack(String gpu) {
    Random random = new Random(gpu.hashCode());
    StringBuilder text = new StringBuilder();
    for (int word = 0; word < 4000; word++) {
      text.append(".long ").append(random.nextInt() & (random.nextInt() | 0xffff0000)).append('\n');
    }
    byte[] original = build(Target.parse(gpu), text + ".byte 1, 2, 3\n");
    Disassembly result = Disassembler.ofAnyTarget().disassemble(original);
    // Random branches lead out of the section, and nothing else is worth a warning.
    assertThat(result.diagnostics())
        .extracting(Diagnostic::message)
        .allMatch(
            message -> message.endsWith("will not follow an edit") || message.endsWith(" more"));
    Disassembly.Listing listing = ((Disassembly.Success) result).listings().get(0);
    assertThat(code(build(listing.target(), listing.text()))).isEqualTo(code(original));
  }

  @Test
  void aListingNamesTheWaveSizeOfItsKernels() {
    byte[] file =
        build(Target.parse("gfx1100", "+wavefrontsize64"), "s_mov_b64 vcc, 0\n" + PROGRAM);
    assertThat(listings(Disassembler.ofAnyTarget(), file).get(0).target().waveSize()).isEqualTo(64);
  }

  @ParameterizedTest
  @CsvSource({"0, false", "1, false", "2, true", "3, false", "3, true"})
  void picksFromABundle(int version, boolean zstd) throws IOException {
    byte[] bundle = bundle(version, zstd);
    assertThat(listings(Disassembler.ofAnyTarget(), bundle)).hasSize(2);
    assertThat(listings(Disassembler.of(Target.parse("gfx900")), bundle))
        .extracting(listing -> listing.target().toString())
        .containsExactly("amdgcn-amd-amdhsa--gfx900:xnack-");
    assertThat(Disassembler.of(Target.parse("gfx900:xnack+")).disassemble(bundle).diagnostics())
        .extracting(Diagnostic::message)
        .singleElement()
        .asString()
        .endsWith("it holds gfx900:xnack-, gfx1030");
  }

  @Test
  void everyTruncatedFileIsRefused() throws IOException {
    for (byte[] file : samples()) {
      for (int length = 0; length < file.length; length += 7) {
        assertThat(Disassembler.ofAnyTarget().disassemble(Arrays.copyOf(file, length)))
            .isInstanceOf(Disassembly.Failure.class);
      }
    }
  }

  @Test
  void sectionsThatAllClaimTheWholeFileAreRefused() throws IOException {
    ByteBuffer file = ByteBuffer.wrap(samples().get(0)).order(ByteOrder.LITTLE_ENDIAN);
    for (int index = 2; index < 4; index++) {
      int header = (int) file.getLong(40) + 64 * index;
      file.putLong(header + 24, 0).putLong(header + 32, file.capacity());
    }
    assertThat(Disassembler.ofAnyTarget().disassemble(file.array()).diagnostics().get(0).message())
        .endsWith("its sections overlap");
  }

  @Test
  void corruptFilesGiveAResultAndNoException() throws IOException {
    Random random = new Random(Long.getLong("seed", 4));
    Disassembler disassembler = Disassembler.ofAnyTarget().withLimits(1 << 20, 64);
    int refused = 0;
    for (byte[] file : samples()) {
      for (int round = 0; round < Integer.getInteger("rounds", 500); round++) {
        byte[] broken = file.clone();
        for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
          broken[random.nextInt(broken.length)] = (byte) (random.nextInt() >> random.nextInt(32));
        }
        refused += disassembler.disassemble(broken) instanceof Disassembly.Failure ? 1 : 0;
      }
    }
    assertThat(refused).isGreaterThan(300);
  }

  private static List<byte[]> samples() throws IOException {
    Target target = Target.parse("gfx900");
    Assembly object = Assembler.of(target).assembleRelocatable(Source.of("k.s", PROGRAM));
    return List.of(bytes(object), build(target, PROGRAM), bundle(0, false), bundle(3, true));
  }

  @Test
  void compressedBundlesShareOneLimit() throws IOException {
    byte[] one = bundle(3, true);
    byte[] two = new ByteSink().bytes(one).bytes(one).toBytes();
    Disassembler limited = Disassembler.ofAnyTarget().withLimits(bundle(0, false).length, 64);
    assertThat(listings(limited, one)).hasSize(2);
    assertThat(limited.disassemble(two).diagnostics().get(0).message())
        .startsWith("the expanded offload bundle is larger than the limit");
  }

  /** A bundle of two code objects, compressed unless {@code version} is 0. */
  private static byte[] bundle(int version, boolean zstd) throws IOException {
    byte[] plain =
        Packing.bundle(
            List.of(
                build(Target.parse("gfx900:xnack-"), PROGRAM),
                build(Target.parse("gfx1030"), PROGRAM)));
    return version == 0 ? plain : Packing.compressed(plain, version, zstd);
  }

  private static List<Disassembly.Listing> listings(Disassembler disassembler, byte[] file) {
    Disassembly result = disassembler.disassemble(file);
    assertThat(result.diagnostics()).isEmpty();
    return ((Disassembly.Success) result).listings();
  }

  private static byte[] build(Target target, String text) {
    return bytes(Assembler.of(target).assemble(Source.of("k.s", text)));
  }

  private static byte[] bytes(Assembly result) {
    assertThat(result).isInstanceOf(Assembly.Success.class);
    return ((Assembly.Success) result).codeObject().toBytes();
  }

  private static byte[] code(byte[] file) {
    ElfFile elf = ElfFile.read(file);
    return elf.bytes(Objects.requireNonNull(elf.sectionNamed(".text")));
  }
}
