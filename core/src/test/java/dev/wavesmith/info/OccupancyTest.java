package dev.wavesmith.info;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.descriptor.DescriptorBuilder;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.metadata.Node;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row is worked out from the sizes and the blocks that AMD's manuals give. */
class OccupancyTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # GPU, VGPRs, SGPRs, LDS, items (negative for "up to"), one more field, waves, limited by
          # 100 SGPRs take 112 and 16 for the trap handler, of 800; on gfx7, 56 and 16 of 512.
          gfx900,    4, 94,     0,   256, ,                           6, sgprs
          gfx900,    4, 58,     0,   256, ,                          10, ''
          gfx900,    4, 59,     0,   256, ,                           8, sgprs
          gfx942,    4, 86,     0,   256, ,                           7, sgprs
          gfx700,    4, 50,     0,   256, ,                           7, sgprs
          gfx1030,   4, 100,    0,   256, ,                          16, ''
          # 2,560 bytes take 3,072 from gfx10.3 on, so 42 workgroups fit in 128 KiB, and 21 in half.
          gfx1100,   4, 4,   2560,    32, ,                          11, lds
          gfx1030,   4, 4,   2560,    32, ,                          11, lds
          gfx1201,   4, 4,   2560,    32, WORKGROUP_PROCESSOR_MODE=0, 11, lds
          gfx1010,   4, 4,   2560,    32, ,                          13, lds
          gfx950,    4, 4,  32768,   256, ,                           4, lds
          gfx1250,   4, 4,  81921,   128, ,                           3, lds
          # A workgroup can address only half of the LDS of gfx6, or of a workgroup processor.
          gfx600,    4, 4,  32768,   256, ,                           2, lds
          gfx1100,   4, 4,  65540,   256, ,                           0, lds
          # The registers allow 6 waves, which hold one workgroup of 16 waves, or three of 8.
          gfx942,   80, 4,      0,  1024, ,                           4, vgprs
          gfx942,   80, 4,      0,   512, ,                           6, vgprs
          gfx942,   80, 4,      0, -1024, ,                           6, vgprs
          gfx942,   80, 4,      0,  1024, TG_SPLIT=1,                 6, vgprs
          gfx942,  256, 4,      0,  1024, ,                           0, vgprs
          gfx1100, 120, 4,      0,  1024, ,                           8, vgprs
          gfx1100, 120, 4,      0,  1024, WORKGROUP_PROCESSOR_MODE=0, 0, vgprs
          # Slots and barriers.
          gfx900,    4, 4,      0,  1024, ,                           8, workgroup
          gfx900,    4, 4,      0,   128, ,                           8, workgroup
          gfx900,    4, 4,      0,    64, ,                          10, ''
          gfx1250,   4, 4,      0,    64, ,                          16, ''
          gfx1250,   4, 4,      0,   128, NAMED_BARRIER_COUNT=4,      4, barriers
          """)
  void countsWholeWorkgroupsInAllocatedBlocks(
      String gpu, int vgprs, int sgprs, int lds, int items, String extra, int waves, String limit) {
    Target target = Target.parse(gpu);
    DescriptorBuilder descriptor =
        new DescriptorBuilder(target)
            .set(Field.NEXT_FREE_VGPR, vgprs)
            .set(Field.NEXT_FREE_SGPR, sgprs)
            .set(Field.GROUP_SEGMENT_FIXED_SIZE, lds);
    if (Field.ACCUM_OFFSET.existsOn(target)) {
      descriptor.set(Field.ACCUM_OFFSET, 4);
    }
    if (extra != null) {
      String[] parts = extra.split("=", -1);
      descriptor.set(Field.valueOf(parts[0]), Long.parseLong(parts[1]));
      target = target.with(Feature.TGSPLIT, descriptor.isSet(Field.TG_SPLIT));
    }
    Node entry = Node.map().put(".max_flat_workgroup_size", Node.unsigned(Math.abs(items)));
    if (items > 0) {
      entry.put(".reqd_workgroup_size", Node.list().add(Node.unsigned(items)));
    }
    Resources resources = new Resources(target, descriptor.finish().constantPart(), entry);
    assertThat(resources.occupancy()).isEqualTo(waves);
    assertThat(String.join(" ", resources.limiters())).isEqualTo(limit);
  }
}
