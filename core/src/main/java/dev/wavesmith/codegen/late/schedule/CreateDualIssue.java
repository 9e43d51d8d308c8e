package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;

/** Joins neighbouring vector instructions into dual-issue pairs. */
public final class CreateDualIssue implements FunctionPass {
  public static final PassFlag<Boolean> ENABLE =
      PassFlag.ofSwitch("amdgpu-enable-vopd", true, "form dual-issue pairs in wave32");

  public static final PassInfo INFO =
      PassInfo.of("gcn-create-vopd", CreateDualIssue::new).enabledBy(ENABLE);

  @Override
  public void run(MachineFunction function, PassContext context) {
    DualIssue dualIssue = new DualIssue(function.target(), context);
    if (!context.optimizes(function) || !dualIssue.isAvailable()) {
      return;
    }
    for (MachineBlock block : function.blocks()) {
      MachineInstruction previous = null;
      for (MachineInstruction instruction : block) {
        if (previous != null && dualIssue.canPair(previous, instruction)) {
          dualIssue.combine(previous, instruction);
          previous = null;
        } else if (!instruction.isDebug()) {
          previous = instruction.isBundled() ? null : instruction;
        }
      }
    }
  }
}
