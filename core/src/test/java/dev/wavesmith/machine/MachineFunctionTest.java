package dev.wavesmith.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.text.Mir;
import dev.wavesmith.machine.text.MirPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class MachineFunctionTest {
  private static List<MachineInstruction> instructions(MachineBlock block) {
    List<MachineInstruction> all = new ArrayList<>();
    block.forEach(all::add);
    return all;
  }

  private static List<Long> immediates(MachineBlock block) {
    return instructions(block).stream()
        .map(instruction -> instruction.operand(0).immediate())
        .toList();
  }

  @Test
  void chainsFollowInsertionRemovalAndRenaming() {
    MachineFunction function =
        Mir.function("%0:sreg_32 = S_MOV_B32 1", "%1:sreg_32 = COPY %0", "S_ENDPGM 0, implicit %1");
    List<MachineInstruction> code = instructions(function.entry());
    VirtualRegister source = function.virtualRegisters().get(0);
    VirtualRegister copy = function.virtualRegisters().get(1);
    assertThat(source.hasOneUse()).isTrue();

    code.get(1).remove();
    assertThat(source.isUsed()).isFalse();
    assertThat(copy.definition()).isNull();

    code.get(2).operand(1).setRegister(source);
    assertThat(source.uses()).extracting(Operand::instruction).containsExactly(code.get(2));
    assertThat(copy.firstOperand()).isNull();

    function.entry().insertBefore(code.get(2), function.copyOf(code.get(0)));
    assertThat(source.isDefined()).isTrue();
    assertThat(source.definition()).as("there are two now").isNull();
  }

  @Test
  void bundlesMoveWholeAndTakeInWhatIsInsertedBetweenMembers() {
    MachineBlock block = Mir.function("S_NOP 0", "S_NOP 1 {", "S_NOP 2", "}", "S_NOP 3").entry();
    List<MachineInstruction> code = instructions(block);

    MachineInstruction inner =
        InstructionBuilder.before(code.get(2), Opcode.of(Op.S_NOP)).immediate(9).instruction();
    block.moveBefore(null, code.get(1));

    assertThat(immediates(block)).containsExactly(0L, 3L, 1L, 9L, 2L);
    assertThat(block.size()).isEqualTo(5);
    assertThat(code.get(2).bundleStart()).isSameAs(code.get(1));
    code.get(1).remove();
    assertThat(code.get(2).bundleStart()).isSameAs(inner);
    assertThat(code.get(3).isBundled()).isFalse();
  }

  @Test
  void theBuilderAddsImplicitRegistersAndTies() {
    MachineBlock block = Mir.function("S_ENDPGM 0").entry();
    PhysicalRegister v0 = Objects.requireNonNull(PhysicalRegister.named("vgpr0"));

    MachineInstruction mac =
        InstructionBuilder.at(block, block.first(), Opcode.of(Op.V_MAC_F32_e32))
            .def(v0)
            .immediate(0)
            .use(v0)
            .use(v0)
            .instruction();

    assertThat(MirPrinter.instruction(mac))
        .isEqualTo(
            "$vgpr0 = V_MAC_F32_e32 0, $vgpr0, $vgpr0(tied-def 0), implicit $mode, implicit $exec");
    assertThat(mac.span()).hasToString("in.mir:5:5");
  }

  @Test
  void redirectingAnEdgeToAnotherSuccessorAddsUpTheirProbabilities() {
    MachineFunction function = Mir.function("successors: %bb.1(1), %bb.2(3)", "bb.1:", "bb.2:");
    MachineBlock entry = function.entry();
    MachineBlock last = function.blocks().get(2);
    assertThat(entry.probability(0)).isEqualTo(MachineBlock.CERTAIN / 4);

    entry.replaceSuccessor(function.blocks().get(1), last);

    assertThat(entry.successors()).containsExactly(last);
    assertThat(entry.probability(0)).isEqualTo(MachineBlock.CERTAIN);
    assertThat(function.blocks().get(1).predecessors()).isEmpty();
  }
}
