package dev.wavesmith.object.descriptor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import dev.wavesmith.source.Dialect;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptorListingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "gfx600",
        "gfx700",
        "gfx801",
        "gfx802",
        "gfx803",
        "gfx900",
        "gfx900:xnack-",
        "gfx90a:xnack+",
        "gfx942",
        "gfx1010",
        "gfx1030",
        "gfx1100",
        "gfx1201",
        "gfx1250"
      })
  void theListingGivesTheSameBytes(String gpu) {
    Target target = Target.parse(gpu);
    for (int sgprs = 0; sgprs <= (gpu.equals("gfx802") ? 90 : 100); sgprs++) {
      DescriptorBuilder made =
          new DescriptorBuilder(target)
              .set(Field.NEXT_FREE_VGPR, 8)
              .set(Field.NEXT_FREE_SGPR, sgprs)
              .set(Field.USER_SGPR_KERNARG_SEGMENT_PTR, 1)
              .set(Field.USER_SGPR_COUNT, 2 + sgprs % 15);
      if (Field.ACCUM_OFFSET.existsOn(target)) {
        made.set(Field.ACCUM_OFFSET, 4);
      }
      KernelDescriptor given = made.finish().constantPart();
      String listing = DescriptorListing.of("k", given, 5, Dialect.DEFAULT).toString();
      assertThat(build(listing, target)).as(listing).usingRecursiveComparison().isEqualTo(given);
      assertThat(listing.contains("xnack")).isEqualTo(target.xnack() != Target.Setting.UNSUPPORTED);
    }
  }

  private static KernelDescriptor build(String listing, Target target) {
    DescriptorBuilder builder = new DescriptorBuilder(target);
    for (String line : listing.lines().toList()) {
      String[] words = line.strip().split(" ", -1);
      Field field = Field.withDirective(words[0]);
      if (field != null) {
        builder.set(field, Long.parseLong(words[1]));
      }
    }
    return builder.finish().constantPart();
  }
}
