package dev.wavesmith.passes.late;

import dev.wavesmith.ir.Attributes;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.passes.Pass;
import dev.wavesmith.passes.PassContext;
import dev.wavesmith.passes.PassFlag;
import dev.wavesmith.rules.hazard.Finding;
import dev.wavesmith.rules.hazard.ScalarReadHazard;

/**
 * Cures gfx12's {@link ScalarReadHazard}. Each flag is also a function attribute, which holds where
 * the flag is not given.
 */
public final class WaitForSgprWrites implements Pass {
  public static final PassFlag ENABLE =
      new PassFlag("amdgpu-sgpr-hazard-wait", "true", "Wait for SGPR writes on gfx12");
  public static final PassFlag CULL_AT_BOUNDARIES =
      new PassFlag(
          "amdgpu-sgpr-hazard-boundary-cull", "false", "Clear SGPR hazards at calls and returns");
  public static final PassFlag CULL_AT_WAITS =
      new PassFlag(
          "amdgpu-sgpr-hazard-mem-wait-cull", "false", "Clear SGPR hazards at waits for memory");
  public static final PassFlag CULL_THRESHOLD =
      new PassFlag(
          "amdgpu-sgpr-hazard-mem-wait-cull-threshold",
          "8",
          "SGPR pairs that make it worth clearing them at a wait");

  @Override
  public void run(MachineFunction function, PassContext context) {
    Attributes attributes = function.ir().attributes();
    boolean enabled =
        isGiven(ENABLE, context) ? context.isOn(ENABLE) : attributes.integer(ENABLE.name(), 1) != 0;
    if (!enabled) {
      return;
    }
    long threshold = context.number(CULL_THRESHOLD);
    ScalarReadHazard.Culling culling =
        new ScalarReadHazard.Culling(
            isOn(CULL_AT_BOUNDARIES, context, attributes),
            isOn(CULL_AT_WAITS, context, attributes),
            isGiven(CULL_THRESHOLD, context)
                ? threshold
                : attributes.integer(CULL_THRESHOLD.name(), threshold));
    ScalarReadHazard.scan(function, culling, Finding::applyFix);
  }

  private static boolean isOn(PassFlag flag, PassContext context, Attributes attributes) {
    return isGiven(flag, context) ? context.isOn(flag) : attributes.has(flag.name());
  }

  private static boolean isGiven(PassFlag flag, PassContext context) {
    return context.flags().containsKey(flag.name());
  }
}
