package dev.wavesmith.codegen.late;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.ir.Attributes;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.rules.hazard.Finding;
import dev.wavesmith.rules.hazard.ScalarReadHazard;

/**
 * Cures gfx12's {@link ScalarReadHazard}. Each flag is also a function attribute, which holds where
 * the flag is not given.
 */
public final class WaitForSgprWrites implements FunctionPass {
  public static final PassFlag<Boolean> ENABLE =
      PassFlag.ofSwitch("amdgpu-sgpr-hazard-wait", true, "Wait for SGPR writes on gfx12");
  public static final PassFlag<Boolean> CULL_AT_BOUNDARIES =
      PassFlag.ofSwitch(
          "amdgpu-sgpr-hazard-boundary-cull", false, "Clear SGPR hazards at calls and returns");
  public static final PassFlag<Boolean> CULL_AT_WAITS =
      PassFlag.ofSwitch(
          "amdgpu-sgpr-hazard-mem-wait-cull", false, "Clear SGPR hazards at waits for memory");
  public static final PassFlag<Long> CULL_THRESHOLD =
      PassFlag.ofNumber(
          "amdgpu-sgpr-hazard-mem-wait-cull-threshold",
          8,
          "SGPR pairs that make it worth clearing them at a wait");

  public static final PassInfo INFO =
      PassInfo.of("amdgpu-wait-sgpr-hazards", WaitForSgprWrites::new)
          .withFlags(ENABLE, CULL_AT_BOUNDARIES, CULL_AT_WAITS, CULL_THRESHOLD);

  @Override
  public void run(MachineFunction function, PassContext context) {
    Attributes attributes = function.ir().attributes();
    PassOptions options = context.options();
    if (!options.getOr(ENABLE, attributes.integer(ENABLE.name(), 1) != 0)) {
      return;
    }
    ScalarReadHazard.Culling culling =
        new ScalarReadHazard.Culling(
            options.getOr(CULL_AT_BOUNDARIES, attributes.has(CULL_AT_BOUNDARIES.name())),
            options.getOr(CULL_AT_WAITS, attributes.has(CULL_AT_WAITS.name())),
            options.getOr(
                CULL_THRESHOLD,
                attributes.integer(CULL_THRESHOLD.name(), CULL_THRESHOLD.fallback())));
    ScalarReadHazard.scan(function, culling, Finding::applyFix);
  }
}
