package dev.wavesmith.rules.hazard;

import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.rules.Edit;
import dev.wavesmith.rules.Reference;
import dev.wavesmith.rules.Standing;
import java.util.List;

/**
 * On gfx950 a packed FMA whose low half takes its second factor, and nothing else, from a high half
 * is reported to lose its addition now and then. With the factors swapped it is another form, which
 * no report names.
 */
final class PackedFmaHazard extends Hazard {
  PackedFmaHazard() {
    super(
        new Heading(
            "packed-fma-op-sel",
            Chips.CDNA4,
            Standing.REPORTED,
            List.of(Reference.pullRequest("ROCm/rocMLIR", 2459)),
            "v_pk_fma_f32 with op_sel:[0,1,0] may lose the addition of its low half."),
        Kind.ANY,
        Kind.PACKED_FMA_F32,
        new SwapFactors());
  }

  @Override
  void find(MachineInstruction fma, Search search) {
    if (!takesHighHalf(fma, OperandName.SRC0_MODS)
        && takesHighHalf(fma, OperandName.SRC1_MODS)
        && !takesHighHalf(fma, OperandName.SRC2_MODS)) {
      search.report(Finding.of(this, null, fma, null));
    }
  }

  private static boolean takesHighHalf(MachineInstruction fma, OperandName modifiers) {
    return (fma.immediateOr(modifiers, 0) & SourceModifier.OP_SEL) != 0;
  }

  private static final class SwapFactors implements Cure {
    @Override
    public String advice(Finding finding) {
      return "swap its two factors, which makes it op_sel:[1,0,0]";
    }

    @Override
    public List<Edit> edits(Finding finding) {
      return List.of(new Edit.SwapFactors());
    }

    @Override
    public void apply(Finding finding) {
      swap(finding.second(), OperandName.SRC0, OperandName.SRC1);
      swap(finding.second(), OperandName.SRC0_MODS, OperandName.SRC1_MODS);
    }

    private static void swap(MachineInstruction fma, OperandName one, OperandName other) {
      int first = fma.opcode().indexOf(one);
      int second = fma.opcode().indexOf(other);
      Operand moved = fma.operand(first).copy();
      fma.replaceOperand(first, fma.operand(second).copy());
      fma.replaceOperand(second, moved);
    }
  }
}
