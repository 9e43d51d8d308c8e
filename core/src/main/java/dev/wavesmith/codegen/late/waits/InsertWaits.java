package dev.wavesmith.codegen.late.waits;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.rules.wait.WaitFlow;
import dev.wavesmith.rules.wait.WaitModel;

/**
 * Gives each instruction the waits that it needs. Waits are written on every visit of a block, and
 * a later visit can only make them stronger.
 */
public final class InsertWaits implements FunctionPass {
  public static final PassFlag<Boolean> FORCE_ZERO =
      PassFlag.ofSwitch(
          "amdgpu-waitcnt-forcezero", false, "wait for everything before each instruction");
  public static final PassFlag<Boolean> FORCE_ZERO_LOADS =
      PassFlag.ofSwitch(
          "amdgpu-waitcnt-load-forcezero", false, "make each wait for a load wait for all loads");
  public static final PassFlag<Boolean> EXPERT_MODE =
      PassFlag.ofSwitch(
          "amdgpu-expert-scheduling-mode", false, "use expert scheduling mode on GFX12");

  public static final PassInfo INFO =
      PassInfo.of("si-insert-waitcnts", InsertWaits::new)
          .withFlags(FORCE_ZERO, FORCE_ZERO_LOADS, EXPERT_MODE);

  @Override
  public void run(MachineFunction function, PassContext context) {
    if (function.blocks().isEmpty()) {
      return;
    }
    boolean expertMode =
        context.options().getOr(EXPERT_MODE, function.ir().attributes().isTrue(EXPERT_MODE.name()));
    WaitModel model = WaitModel.ofCompiler(function, context.dialect(), expertMode);
    WaitFlow flow = new WaitFlow(model);
    Boundaries boundaries = new Boundaries(function, model, context.optimizes(function));
    boundaries.start();
    flow.run(new BlockWaits(function, model, flow, boundaries, context));
    boundaries.finish();
  }
}
