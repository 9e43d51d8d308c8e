package dev.wavesmith.machine.verify;

import static dev.wavesmith.machine.verify.TargetChecks.field;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.ScalarReads;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules of scalar and vector ALU instructions whose operands are of the right kinds. */
final class AluChecks {
  private final Target target;

  AluChecks(Target target) {
    this.target = target;
  }

  @Nullable String firstFault(MachineInstruction instruction) {
    if (instruction.has(Trait.SALU)) {
      return scalarFault(instruction);
    } else if (!instruction.has(Trait.VALU)) {
      return null;
    }
    String fault = instruction.has(Trait.SDWA) ? new SdwaChecks(target).fault(instruction) : null;
    fault = fault != null ? fault : busFault(instruction);
    fault = fault != null ? fault : operationFault(instruction);
    if (fault == null && !ignoresExec(instruction) && !readsExec(instruction)) {
      return "VALU instruction does not implicitly read exec mask";
    }
    Operand control = instruction.operand(OperandName.DPP_CTRL);
    return fault != null || control == null
        ? fault
        : new DppChecks(target).fault(instruction, field(instruction, OperandName.DPP_CTRL));
  }

  private @Nullable String busFault(MachineInstruction instruction) {
    ScalarReads reads = ScalarReads.of(instruction, target);
    if (reads.hasSeveralLiterals()) {
      return "VOP2/VOP3 instruction uses more than one literal";
    } else if (reads.overflowsBus()) {
      return (instruction.is(Op.V_WRITELANE_B32) ? "WRITELANE" : "VOP*")
          + " instruction violates constant bus restriction";
    }
    return reads.lacksRoomForLiteral() ? "VOP3 instruction uses literal" : null;
  }

  private static boolean ignoresExec(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.V_READLANE_B32,
          Op.V_WRITELANE_B32,
          Op.SI_RESTORE_S32_FROM_VGPR,
          Op.SI_SPILL_S32_TO_VGPR ->
          true;
      default -> false;
    };
  }

  private static boolean readsExec(MachineInstruction instruction) {
    for (int i = instruction.operandCount() - 1; i >= instruction.opcode().operandCount(); i--) {
      if (instruction.operand(i).physical() == PhysicalRegister.EXEC
          && instruction.operand(i).isUse()) {
        return true;
      }
    }
    return false;
  }

  private @Nullable String scalarFault(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    int first = opcode.indexOf(OperandName.SRC0);
    int second = opcode.indexOf(OperandName.SRC1);
    if ((opcode.has(Trait.SOP2) || opcode.has(Trait.SOPC))
        && isLiteral(instruction, first)
        && isLiteral(instruction, second)
        && !instruction.operand(first).isIdenticalTo(instruction.operand(second))) {
      return "SOP2/SOPC instruction requires too many immediate constants";
    }
    Operand immediate = instruction.operand(OperandName.SIMM16);
    if (opcode.has(Trait.SOPK) && immediate != null) {
      if (opcode.has(Trait.BRANCH) && !immediate.isBlock()) {
        return "invalid branch target for SOPK instruction";
      }
      long value = field(instruction, OperandName.SIMM16);
      boolean isUnsigned =
          opcode.name().endsWith("_U32") || opcode.operation().equals("S_GETREG_B32");
      if (value != (isUnsigned ? value & 0xffff : (short) value)) {
        return "invalid immediate for SOPK instruction";
      }
    }
    return target.has(Feature.GFX1250_INSTS) && readsScratchBaseAsPair(instruction)
        ? "Instruction cannot read flat_scratch_base_hi"
        : null;
  }

  private boolean isLiteral(MachineInstruction instruction, int index) {
    return index >= 0
        && !instruction.operand(index).isRegister()
        && instruction.operand(index).kind() != Operand.Kind.FRAME_INDEX
        && !ScalarReads.isInline(
            instruction.operand(index), instruction.opcode().operand(index), target);
  }

  /** A 64-bit operation would read the register after it too. */
  private static boolean readsScratchBaseAsPair(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    int result = opcode.indexOf(OperandName.SDST);
    RegisterClass written =
        result < 0 ? null : opcode.operand(result).registerClass(RegisterMode.WAVE32);
    if (written != null
        ? written.bits() != 64
        : !instruction.is(Op.S_BITCMP0_B64) && !instruction.is(Op.S_BITCMP1_B64)) {
      return false;
    }
    PhysicalRegister high = PhysicalRegister.named("src_flat_scratch_base_hi");
    for (Operand operand : instruction.operands()) {
      if (operand.physical() == high && operand.isUse()) {
        return true;
      }
    }
    return false;
  }

  private @Nullable String operationFault(MachineInstruction instruction) {
    return switch (instruction.opcode().id()) {
      case Op.V_DIV_SCALE_F32_e64, Op.V_DIV_SCALE_F64_e64 -> divisionFault(instruction);
      case Op.V_MOVRELS_B32_e32, Op.V_MOVRELS_B32_e64 -> relativeMoveFault(instruction, false);
      case Op.V_MOVRELD_B32_e32, Op.V_MOVRELD_B32_e64 -> relativeMoveFault(instruction, true);
      case Op.V_PK_ADD_F32, Op.V_PK_MUL_F32, Op.V_PK_FMA_F32 ->
          target.has(Feature.PACKED_F32_SCALAR_SPLAT) && selectsInScalarPair(instruction)
              ? "A packed FP32 source in SGPRs cannot use op_sel or op_sel_hi"
              : null;
      case Op.V_ACCVGPR_WRITE_B32_e64 ->
          !target.has(Feature.GFX90A_INSTS) && Registers.isScalar(instruction.operand(1))
              ? "Invalid register class: v_accvgpr_write with an SGPR is not supported on this GPU"
              : null;
      default ->
          instruction.has(Trait.VOPD3) && hasAbs(instruction)
              ? "ABS not allowed in VOPD3 instructions"
              : null;
    };
  }

  private static @Nullable String divisionFault(MachineInstruction instruction) {
    Operand scaled = Objects.requireNonNull(instruction.operand(OperandName.SRC0));
    Operand divisor = Objects.requireNonNull(instruction.operand(OperandName.SRC1));
    Operand dividend = Objects.requireNonNull(instruction.operand(OperandName.SRC2));
    if (scaled.isRegister()
        && divisor.isRegister()
        && dividend.isRegister()
        && !scaled.hasSameRegister(divisor)
        && !scaled.hasSameRegister(dividend)) {
      return "v_div_scale_{f32|f64} require src0 = src1 or src2";
    }
    return hasAbs(instruction) ? "ABS not allowed in VOP3B instructions" : null;
  }

  private static boolean selectsInScalarPair(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    for (int i = 0; i < opcode.operandCount(); i++) {
      if (opcode.operand(i).kind() == OperandKind.MODIFIERS
          && Registers.isScalar(instruction.operand(i + 1))
          && (field(instruction, opcode.operand(i).name())
                  & (SourceModifier.OP_SEL | SourceModifier.OP_SEL_HI))
              != 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasAbs(MachineInstruction instruction) {
    for (OperandInfo info : instruction.opcode().operands()) {
      if (info.kind() == OperandKind.MODIFIERS
          && (field(instruction, info.name()) & SourceModifier.ABS) != 0) {
        return true;
      }
    }
    return false;
  }

  /** A relative move names the whole tuple in which it moves, after its usual operands. */
  private static @Nullable String relativeMoveFault(MachineInstruction move, boolean writes) {
    int first = move.opcode().operandCount() + move.opcode().implicitUses().size();
    if (move.operandCount() < first + (writes ? 2 : 1)) {
      return "missing implicit register operands";
    }
    Operand tuple = move.operand(first + (writes ? 1 : 0));
    Operand element = move.operand(writes ? 0 : 1);
    if (writes && !element.isUse()) {
      return "v_movreld_b32 vdst should be a use operand";
    } else if (writes && (!tuple.isRegister() || tuple.tied() != move.operand(first))) {
      return "movrel implicit operands should be tied";
    }
    PhysicalRegister whole = tuple.physical();
    PhysicalRegister part = element.physical();
    boolean isPart =
        part == null
            ? element.isRegister()
                && element.hasSameRegister(tuple)
                && element.subregister() != null
            : whole != null && whole != part && whole.contains(part);
    return isPart && tuple.isUse() ? null : "src0 should be subreg of implicit vector use";
  }
}
