package dev.wavesmith.isa.opcode;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntrinsicTest {
  @Test
  void eachConstantLeadsToItsNameAndBack() throws IllegalAccessException {
    assertThat(Amdgcn.class.getFields()).hasSizeGreaterThan(1000);
    for (Field constant : Amdgcn.class.getFields()) {
      Intrinsic intrinsic = Intrinsic.of(constant.getInt(null));
      assertThat(intrinsic.name().toUpperCase(Locale.ROOT).replace('.', '_'))
          .isEqualTo("LLVM_AMDGCN_" + constant.getName());
      assertThat(Intrinsic.named(intrinsic.name()).id()).isEqualTo(intrinsic.id());
      assertThat(intrinsic.replacement() != null)
          .isEqualTo(intrinsic.has(IntrinsicTrait.BUFFER) && intrinsic.has(IntrinsicTrait.ATOMIC));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rcp.f32                           | G_INTRINSIC                | FLOAT_MATH
          if                                | G_INTRINSIC_W_SIDE_EFFECTS | ''
          if.break.i64                      | G_INTRINSIC                | ''
          swmmac.i32.16x16x128.iu8          | G_INTRINSIC_CONVERGENT     | SPARSE WIDE_INDEX
          raw.atomic.buffer.load            | G_INTRINSIC_W_SIDE_EFFECTS | BUFFER
          struct.ptr.tbuffer.store.v4f32    | G_INTRINSIC_W_SIDE_EFFECTS | BUFFER STORE INDEXED FORMATTED TYPED
          image.msaa.load.2dmsaa            | G_INTRINSIC_W_SIDE_EFFECTS | IMAGE GATHER
          image.msaa.load.x.2dmsaa          | G_INTRINSIC_W_SIDE_EFFECTS | IMAGE
          image.sample.c.d.cl.3d            | G_INTRINSIC_W_SIDE_EFFECTS | IMAGE SAMPLER FILTERED DEPTH_COMPARE GRADIENTS THREE_AXES
          """)
  void knowsItsFacts(String written, String caller, String traits) {
    Intrinsic intrinsic = Intrinsic.named("llvm.amdgcn." + written);
    assertThat(intrinsic.caller().name()).isEqualTo(caller);
    assertThat(
            Arrays.stream(IntrinsicTrait.values())
                .filter(intrinsic::has)
                .map(Enum::name)
                .collect(Collectors.joining(" ")))
        .isEqualTo(traits);
  }

  @Test
  void onlyNamesOutsideAmdgcnMayBeUnlisted() {
    Intrinsic other = Intrinsic.named("llvm.ctpop.v2i32");
    assertThat(other).isEqualTo(Intrinsic.named("llvm.ctpop")).hasToString("llvm.ctpop");
    assertThat(other.id()).isEqualTo(Intrinsic.UNLISTED);
    assertThat(other.caller()).isNull();
    assertThat(Intrinsic.named("llvm.amdgcn.rcq.f32")).isNull();
    assertThat(Intrinsic.named("rcp")).isNull();
  }
}
