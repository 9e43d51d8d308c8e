package dev.wavesmith.object.descriptor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.Target;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptorRecoveryTest {
  @ParameterizedTest
  @ValueSource(strings = {"gfx600", "gfx700", "gfx802", "gfx900", "gfx942", "gfx1030", "gfx1250"})
  void anyBytesComeBack(String gpu) {
    Random random = new Random(3);
    for (int round = 0; round < 300; round++) {
      byte[] bytes = new byte[KernelDescriptor.SIZE];
      random.nextBytes(bytes);
      Arrays.fill(
          bytes, KernelDescriptor.ENTRY_OFFSET, KernelDescriptor.ENTRY_OFFSET + 8, (byte) 0);
      KernelDescriptor given = new KernelDescriptor(Target.parse(gpu), bytes, 0);
      assertThat(DescriptorRecovery.recover(given, 5).constantPart())
          .usingRecursiveComparison()
          .isEqualTo(given);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfx600", "gfx700", "gfx803", "gfx900", "gfx900:xnack-", "gfx1030"})
  void whatDirectivesMadeNeedsNoRawBits(String gpu) {
    Target target = Target.parse(gpu);
    int most = target.gpu().addressableSgprs() - (target.gpu().major() < 8 ? 4 : 0);
    for (int sgprs = 0; sgprs <= most; sgprs++) {
      DescriptorBuilder made =
          new DescriptorBuilder(target)
              .set(Field.NEXT_FREE_VGPR, 2L * sgprs)
              .set(Field.NEXT_FREE_SGPR, sgprs)
              .finish();
      assertThat(DescriptorRecovery.recover(made.constantPart(), 5).rawBits())
          .as("%d SGPRs", sgprs)
          .isEmpty();
    }
  }
}
