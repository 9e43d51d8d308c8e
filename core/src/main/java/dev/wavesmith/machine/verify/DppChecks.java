package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.operand.Dpp;
import dev.wavesmith.machine.MachineInstruction;
import org.jspecify.annotations.Nullable;

/** The rules of the control with which a vector instruction reads other lanes. */
final class DppChecks {
  private final Target target;

  DppChecks(Target target) {
    this.target = target;
  }

  @Nullable String fault(MachineInstruction instruction, long code) {
    Dpp control = Dpp.withCode(code, target);
    if (control == null) {
      return "Invalid dpp_ctrl value";
    }
    String absence = control.isOn(target) ? null : absence(control);
    if (absence != null) {
      return "Invalid dpp_ctrl value: " + absence;
    }
    return usesDoubleAlu(instruction) && !Dpp.suitsDoublePrecision(code)
        ? "Invalid dpp_ctrl value: DP ALU dpp only support row_newbcast"
        : null;
  }

  /**
   * LLVM's words for a control that the target lacks. It lets the oldest ones pass on a GPU with no
   * DPP.
   */
  private @Nullable String absence(Dpp control) {
    return switch (control) {
      case ROW_XMASK -> "row_share and row_xmask are not supported before GFX10";
      case ROW_NEWBCAST -> "row_newbroadcast/row_share is not supported before GFX90A/GFX10";
      case ROW_BCAST -> target.has(Feature.DPP) ? "broadcasts are not supported on GFX10+" : null;
      default -> target.has(Feature.DPP) ? "wavefront shifts are not supported on GFX10+" : null;
    };
  }

  private boolean usesDoubleAlu(MachineInstruction instruction) {
    if (instruction.is(Op.V_MOV_B64_DPP_PSEUDO) || !target.has(Feature.DPP_64BIT)) {
      return false;
    }
    for (OperandInfo info : instruction.opcode().operands()) {
      RegisterClass registerClass = info.registerClass(RegisterMode.WAVE32);
      if (registerClass != null && registerClass.bits() == 64) {
        return true;
      }
    }
    return false;
  }
}
