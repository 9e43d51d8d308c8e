package dev.wavesmith.codegen.late;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.rules.hazard.Finding;
import dev.wavesmith.rules.hazard.Hazards;
import dev.wavesmith.rules.hazard.LdsDirectHazards;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;

/** Leaves no hazard to report. The scan sees each inserted fix, so no wait is paid twice. */
public final class FixHazards implements FunctionPass {
  public static final PassFlag<Long> MFMA_PADDING =
      PassFlag.ofNumber(
          "amdgpu-mfma-padding-ratio", 0, "Percent of an MFMA's passes to wait before the next");
  public static final PassFlag<Long> PADDING =
      PassFlag.ofNumber("amdgpu-snop-padding", 0, "Wait states before every instruction");

  public static final PassInfo INFO =
      PassInfo.of("post-RA-hazard-rec", FixHazards::new).withFlags(MFMA_PADDING, PADDING);

  private static final int MOST_PADDING = 1024;

  @Override
  public void run(MachineFunction function, PassContext context) {
    Hazards hazards = Hazards.forCompiling(function, context.dialect());
    hazards.padMfma(atMost(100, MFMA_PADDING, context));
    hazards.padEverything(atMost(MOST_PADDING, PADDING, context));
    if (function.target().has(Feature.LDS_DIRECT_INSTS)) {
      LdsDirectHazards.clearWaits(function);
    }
    hazards.scan(Finding::applyFix);
  }

  private static int atMost(int limit, PassFlag<Long> flag, PassContext context) {
    long value = context.get(flag);
    if (value < 0 || value > limit) {
      throw new InputError(
          Diagnostic.error(
              "for the --"
                  + flag.name()
                  + " option: '"
                  + value
                  + "' value must be in the range [0, "
                  + limit
                  + "]!"));
    }
    return (int) value;
  }
}
