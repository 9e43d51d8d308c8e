package dev.wavesmith.machine.verify;

import static dev.wavesmith.machine.verify.TargetChecks.field;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of a vector instruction that selects parts of its registers. */
final class SdwaChecks {
  private static final int LAST_SDWA_SELECTOR = 6;
  private static final int PRESERVE_UNUSED = 2;

  private final Target target;

  SdwaChecks(Target target) {
    this.target = target;
  }

  @Nullable String fault(MachineInstruction instruction) {
    if (!target.has(Feature.SDWA)) {
      return "SDWA is not supported on this target";
    }
    for (OperandName name :
        List.of(OperandName.SRC0_SEL, OperandName.SRC1_SEL, OperandName.DST_SEL)) {
      if (Long.compareUnsigned(field(instruction, name), LAST_SDWA_SELECTOR) > 0) {
        return "Invalid SDWA selection";
      }
    }
    for (OperandName name :
        List.of(OperandName.VDST, OperandName.SRC0, OperandName.SRC1, OperandName.SRC2)) {
      Operand operand = instruction.operand(name);
      if (operand != null
          && !target.has(Feature.SDWA_SCALAR)
          && !Registers.mayBeIn(operand, RegisterFile.VGPR)) {
        return "Only VGPRs allowed as operands in SDWA instructions on VI";
      } else if (operand != null && !operand.isRegister()) {
        return "Only reg allowed as operands in SDWA instructions on GFX9+";
      }
    }
    if (field(instruction, OperandName.OMOD) != 0 && !target.has(Feature.SDWA_OMOD)) {
      return "OMod not allowed in SDWA instructions on VI";
    }
    String operation = instruction.opcode().operation();
    boolean readsByteFloat = operation.endsWith("F32_FP8") || operation.endsWith("F32_BF8");
    int changes = SourceModifier.NEG | SourceModifier.ABS | SourceModifier.SEXT;
    if (readsByteFloat && (field(instruction, OperandName.SRC0_MODS) & changes) != 0) {
      return "sext, abs and neg are not allowed on this instruction";
    }
    if (operation.startsWith("V_CMP")
        && field(instruction, OperandName.CLAMP) != 0
        && !target.has(Feature.SDWA_OUT_MODS_VOPC)) {
      return "Clamp not allowed in VOPC SDWA instructions on VI";
    }
    Operand result = instruction.operand(OperandName.VDST);
    return result != null && field(instruction, OperandName.DST_UNUSED) == PRESERVE_UNUSED
        ? preservedFault(result)
        : null;
  }

  private static @Nullable String preservedFault(Operand result) {
    Operand kept = result.isRegister() ? result.tied() : null;
    if (kept == null) {
      return "Dst register should have tied register";
    } else if (!kept.isImplicit()) {
      return "Dst register should be tied to implicit use of preserved register";
    }
    return kept.physical() != null && !kept.hasSameRegister(result)
        ? "Dst register should use same physical register as preserved"
        : null;
  }
}
