package dev.wavesmith.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TargetTest {
  private static Target target(String cpu, String attributes) {
    return Target.of(Triple.AMDHSA, cpu, attributes);
  }

  @ParameterizedTest
  @CsvSource({
    "amdgcn-amd-amdhsa, fiji, '', amdgcn-amd-amdhsa--gfx803",
    "amdgcn-amd-amdhsa, gfx906, '+xnack,-sramecc', amdgcn-amd-amdhsa--gfx906:sramecc-:xnack+",
    "amdgcn-amd-amdhsa, gfx90a:xnack-, '', amdgcn-amd-amdhsa--gfx90a:xnack-",
    "amdgcn-amd-amdhsa, gfx90a:xnack-, +xnack, amdgcn-amd-amdhsa--gfx90a:xnack+",
    "amdgcn-amdhsa, gfx9-4-generic, '', amdgcn-unknown-amdhsa--gfx9-4-generic",
    "amdgcn--amdpal, gfx900, +xnack, amdgcn-unknown-amdpal--gfx900",
    "amdgcn, '', '', amdgcn----gfx000"
  })
  void spellsItsId(String triple, String cpu, String attributes, String id) {
    assertThat(Target.of(Triple.parse(triple), cpu, attributes).targetId()).isEqualTo(id);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "GFX.*")
  void findsEachGpuByIdAndElfMachine(Gpu gpu) {
    Target target = Target.of(gpu);
    assertThat(Target.parse(target.targetId())).isEqualTo(target);
    assertThat(Target.gpuWithElfMachine(gpu.elfMachine())).isEqualTo(gpu);
  }

  @ParameterizedTest
  @CsvSource({
    "gfx900, '', 64, 256, 4",
    "gfx942, '', 64, 512, 8",
    "gfx1010, '', 32, 1024, 8",
    "gfx1030, +wavefrontsize64, 64, 512, 8",
    "gfx1100, '', 32, 1536, 24",
    "gfx1100, '+wavefrontsize32,+wavefrontsize64', 32, 1536, 24",
    "gfx1250, '', 32, 1024, 16"
  })
  void waveSizeSetsTheRegisterFile(String cpu, String attributes, int wave, int file, int granule) {
    Target target = target(cpu, attributes);
    assertThat(List.of(target.waveSize(), target.vgprFile(), target.vgprGranule()))
        .containsExactly(wave, file, granule);
  }

  @Test
  void implicationsWorkInBothDirections() {
    assertThat(target("gfx942", "").has(Feature.PERMLANE32_SWAP)).isFalse();
    assertThat(target("gfx942", "+gfx950-insts").has(Feature.PERMLANE32_SWAP)).isTrue();
    Target reduced = target("gfx950", "-permlane32-swap");
    assertThat(reduced.has(Feature.GFX950_INSTS)).isFalse();
    assertThat(reduced.has(Feature.PERMLANE16_SWAP)).isTrue();
  }

  @Test
  void aNewWaveSizeReplacesTheOld() {
    assertThat(target("gfx1100", "").with(Feature.WAVEFRONTSIZE64, true))
        .isEqualTo(target("gfx1100", "+wavefrontsize64"));
  }

  @ParameterizedTest
  @CsvSource({
    "gfx999, '', 'gfx999'",
    "gfx900:fast+, '', 'fast+'",
    "gfx900, +turbo, '+turbo'",
    "gfx900, +wave32-support, '+wave32-support'",
    "gfx1100:xnack+, '', no xnack"
  })
  void refusesWhatItDoesNotKnow(String cpu, String attributes, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> target(cpu, attributes))
        .withMessageContaining(message);
  }

  @Test
  void lenientReadingWarnsAndGoesOn() {
    List<String> warnings = new ArrayList<>();
    Target target = Target.lenient(Triple.AMDHSA, "gfx1100", "turbo,+xnack", warnings);
    assertThat(target.xnack()).isEqualTo(Target.Setting.UNSUPPORTED);
    assertThat(warnings)
        .containsExactly(
            "'+turbo' is not a recognized feature for this target (ignoring feature)",
            "warning: xnack 'On' was requested for a processor that does not support it!");
  }
}
