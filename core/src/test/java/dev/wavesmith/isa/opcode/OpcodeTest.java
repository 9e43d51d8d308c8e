package dev.wavesmith.isa.opcode;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OpcodeTest {
  @Test
  void everyOpcodeLoadsAndIsFoundByItsName() {
    for (int id = 0; id < Opcode.count(); id++) {
      Opcode opcode = Opcode.of(id);
      assertThat(Opcode.named(opcode.name())).isSameAs(opcode);
      assertThat(opcode.operands()).allMatch(operand -> operand.tiedTo() < opcode.defCount());
    }
    assertThat(Opcode.named("V_ADD_F32")).isNull();
    assertThat(Opcode.named("")).isNull();
  }

  @Test
  void aCarryIsImplicitInTheShortEncodingOnly() {
    Opcode narrow = Opcode.of(Op.V_ADDC_U32_e32);
    assertThat(narrow.implicitDefs()).containsExactly(PhysicalRegister.VCC);
    assertThat(narrow.implicitUses()).containsExactly(PhysicalRegister.VCC, PhysicalRegister.EXEC);
    Opcode wide = requireNonNull(narrow.withSuffix("_e64"));
    assertThat(wide.defCount()).isEqualTo(2);
    assertThat(wide.implicitDefs()).isEmpty();
    assertThat(wide.operand(1).registerClass(RegisterMode.WAVE32))
        .isSameAs(RegisterClasses.SREG_32);
    assertThat(wide.operand(1).registerClass(RegisterMode.WAVE64))
        .isSameAs(RegisterClasses.SREG_64);
  }

  @Test
  void memoryDataTakesAgprsAndAlignmentWhereTheGpuHasThem() {
    OperandInfo result = Opcode.of(Op.GLOBAL_LOAD_DWORDX2_SADDR).operand(0);
    assertThat(result.registerClass(RegisterMode.WAVE64)).hasToString("VReg_64");
    assertThat(result.registerClass(RegisterMode.ALIGNED_WAVE64)).hasToString("AV_64_Align2");
    assertThat(result.registerClass(RegisterMode.ALIGNED_WAVE32)).hasToString("VReg_64_Align2");
  }

  @Test
  void aRowsEffectsReachEachVariant() {
    for (int id : new int[] {Op.V_RCP_F32_e32, Op.V_RCP_F32_e64, Op.V_RCP_F32_sdwa}) {
      assertThat(Opcode.of(id).has(Trait.TRANS)).isTrue();
      assertThat(Opcode.of(id).schedulingClass()).isEqualTo("trans32");
    }
  }

  @Test
  void aScatteredImageAddressEndsInATuple() {
    Opcode sample = requireNonNull(Opcode.named("IMAGE_SAMPLE_D_V4_V7_nsa_gfx11"));
    OperandInfo last = sample.operand(sample.indexOf(OperandName.VADDR4));
    assertThat(last.registerClass(RegisterMode.WAVE32)).hasToString("VReg_96");
    assertThat(sample.indexOf(OperandName.VADDR5)).isEqualTo(-1);
  }
}
