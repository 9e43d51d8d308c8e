package dev.wavesmith.check.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.api.Assembler;
import dev.wavesmith.api.Assembly;
import dev.wavesmith.api.Checker;
import dev.wavesmith.api.Source;
import dev.wavesmith.api.Target;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.elf.ElfFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Faults that no directive can express, but that other tools can put in a file. */
class PatchedFilesTest {
  private static final int ABI_VERSION = 8;
  private static final int SECOND_BYTE_OF_FLAGS = 49;
  private static final String KERNEL =
      """
      .globl k
      .p2align 8
      k: s_endpgm
      .rodata
      .p2align 6
      .amdhsa_kernel k
        .amdhsa_next_free_vgpr 1
        .amdhsa_next_free_sgpr 1
      .end_amdhsa_kernel
      .amdgpu_metadata
      amdhsa.version: [1, 2]
      amdhsa.kernels:
        - {.name: k, .symbol: k.kd, .kernarg_segment_size: 4, .kernarg_segment_align: 4,
           .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .wavefront_size: 64,
           .sgpr_count: 1, .vgpr_count: 1, .max_flat_workgroup_size: 64,
           .args: [{.offset: 0, .size: 4, .value_kind: by_value}]}
      .end_amdgpu_metadata
      """;

  private final Target target = Target.parse("gfx900");
  private final Assembly assembly = Assembler.of(target).assemble(Source.of("k.s", KERNEL));
  private final byte[] bytes = ((Assembly.Success) assembly).codeObject().toBytes();

  @Test
  void theUnpatchedFileIsFine() {
    assertThat(findings()).isEmpty();
  }

  @Test
  void anUnknownKindOfArgument() {
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("by_value")] = 'm';
    assertThat(findings()).singleElement().asString().startsWith("metadata-value: .value_kind");
  }

  @Test
  void aFieldOfAnotherGpu() {
    Field field = Field.WAVEFRONT_SIZE32;
    int word = (int) ElfFile.read(bytes).sectionNamed(".rodata").offset() + field.word().offset();
    bytes[word + field.shift() / Byte.SIZE] |= (byte) (1 << field.shift() % Byte.SIZE);
    assertThat(findings())
        .containsExactly(
            "descriptor-value: the descriptor sets .amdhsa_wavefront_size32,"
                + " which gfx900 does not have");
  }

  @Test
  void aSettingThatTheGpuLacks() {
    bytes[SECOND_BYTE_OF_FLAGS] |= 0x0c;
    assertThat(findings())
        .containsExactly("unloadable: the header sets sramecc, so it names no GPU that exists");
  }

  @Test
  void aVersionThatDoesNotExist() {
    bytes[ABI_VERSION] = 9;
    assertThat(findings()).singleElement().asString().contains("code objects of version 11");
  }

  private List<String> findings() {
    return Checker.of(target).check("k.hsaco", bytes).findings().stream()
        .map(finding -> finding.rule() + ": " + finding.message())
        .toList();
  }
}
