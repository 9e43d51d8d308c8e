package dev.wavesmith.codegen.late.peephole;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;

/** Simplifies the first branch of each block, and tidies indexing and packed arithmetic. */
public final class PreEmitPeephole implements FunctionPass {

  public static final PassInfo INFO = PassInfo.of("si-pre-emit-peephole", PreEmitPeephole::new);

  @Override
  public void run(MachineFunction function, PassContext context) {
    Target target = function.target();
    boolean mended = context.mendsLatePasses();
    function.renumberBlocks();
    boolean indexes =
        target.has(Feature.VGPR_INDEX_MODE) && function.contents().mayHave(Op.S_SET_GPR_IDX_ON);
    boolean unpacks = target.has(Feature.GFX940_INSTS) && function.contents().mayHave(Trait.VOP3P);
    for (MachineBlock block : function.blocks()) {
      MachineInstruction branch = block.firstTerminator();
      if (branch != null && (branch.is(Op.S_CBRANCH_VCCZ) || branch.is(Op.S_CBRANCH_VCCNZ))) {
        new VccBranch(branch, mended).simplify();
      } else if (branch != null && branch.is(Op.S_CBRANCH_EXECZ)) {
        SkipBranch.removeIfCheaper(branch, mended);
      }
      if (indexes) {
        IndexMode.mergeRegions(block);
      }
      if (unpacks) {
        Unpacking.unpackBesideMatrixOperations(block, mended);
      }
    }
  }
}
