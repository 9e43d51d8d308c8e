package dev.wavesmith.machine.verify;

import static dev.wavesmith.machine.verify.TargetChecks.field;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.ImageDimension;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.isa.operand.CachePolicy;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rules of memory instructions whose operands are of the right kinds. */
final class MemoryChecks {
  private final Target target;

  MemoryChecks(Target target) {
    this.target = target;
  }

  @Nullable String firstFault(MachineInstruction instruction) {
    String fault =
        instruction.opcode().isImage() ? imageFault(instruction) : fieldFault(instruction);
    if (fault == null
        && (instruction.has(Trait.LOAD) || instruction.has(Trait.STORE))
        && !instruction.has(Trait.SPILL)) {
      fault = agprFault(instruction);
    }
    if (fault == null && target.has(Feature.VGPR_ALIGN2)) {
      fault = alignmentFault(instruction);
    }
    if (fault == null && (field(instruction, OperandName.CPOL) & CachePolicy.SCALE_OFFSET) != 0) {
      fault = scalingFault(instruction);
    }
    return fault;
  }

  private @Nullable String fieldFault(MachineInstruction instruction) {
    if (instruction.has(Trait.SMEM)
        && instruction.has(Trait.STORE)
        && target.has(Feature.SCALAR_STORE_OFFSET_IN_M0)) {
      Operand offset = instruction.operand(OperandName.SOFFSET);
      if (offset != null && offset.physical() != PhysicalRegister.M0) {
        return "scalar stores must use m0 as offset register";
      }
    } else if (instruction.has(Trait.FLAT) && !target.has(Feature.FLAT_INST_OFFSETS)) {
      if (field(instruction, OperandName.OFFSET) != 0) {
        return "subtarget does not support offsets in flat instructions";
      }
    } else if (instruction.has(Trait.DS)
        && !target.has(Feature.GDS)
        && field(instruction, OperandName.GDS) != 0) {
      return "GDS is not supported on this subtarget";
    }
    return null;
  }

  private @Nullable String imageFault(MachineInstruction image) {
    Opcode opcode = image.opcode();
    int result = opcode.indexOf(OperandName.VDATA);
    if (!image.has(Trait.STORE) && result >= 0 && opcode.indexOf(OperandName.DMASK) >= 0) {
      int dwords = image.has(Trait.GATHER4) ? 4 : Long.bitCount(field(image, OperandName.DMASK));
      if (field(image, OperandName.D16) != 0 && !target.has(Feature.UNPACKED_D16_VMEM)) {
        dwords = (dwords + 1) / 2;
      }
      dwords += (field(image, OperandName.TFE) | field(image, OperandName.LWE)) != 0 ? 1 : 0;
      if (dwords > dwords(opcode.operand(result))) {
        return "Image instruction returns too many registers for dst register class";
      }
    }
    if (opcode.indexOf(OperandName.DIM) < 0) {
      return null;
    }
    long dim = field(image, OperandName.DIM);
    if (dim < 0 || dim >= ImageDimension.ALL.size()) {
      return "dim is out of range";
    }
    int given = 0;
    for (int i = opcode.indexOf(OperandName.VADDR0); i < opcode.indexOf(OperandName.SRSRC); i++) {
      given += dwords(opcode.operand(i));
    }
    return given == addressDwords(image, ImageDimension.of(dim)) ? null : "bad vaddr size";
  }

  /** The words of an image operation's name say what its address holds. */
  private int addressDwords(MachineInstruction image, ImageDimension dimension) {
    boolean isHalf =
        field(image, target.has(Feature.R128_A16) ? OperandName.R128 : OperandName.A16) != 0
            && (target.has(Feature.R128_A16) || target.has(Feature.A16));
    String name = image.opcode().operation();
    boolean hasHalfGradients = name.endsWith("_G16") || (isHalf && !target.has(Feature.G16));
    int values = name.endsWith("_RESINFO") ? 1 : dimension.coordinates();
    int dwords = 0;
    for (String word : name.split("_", -1)) {
      switch (word) {
        case "O", "B", "C" -> dwords++;
        case "L", "CL", "MIP" -> values++;
        case "D", "CD" ->
            dwords +=
                hasHalfGradients ? (dimension.gradients() / 2 + 1) & ~1 : dimension.gradients();
        default -> {}
      }
    }
    return dwords + (isHalf ? (values + 1) / 2 : values);
  }

  private static int dwords(OperandInfo info) {
    return Objects.requireNonNull(info.registerClass(RegisterMode.WAVE64)).bits() / 32;
  }

  private @Nullable String agprFault(MachineInstruction instruction) {
    Operand result = instruction.operand(OperandName.VDST);
    Operand data =
        instruction.operand(instruction.has(Trait.DS) ? OperandName.DATA0 : OperandName.VDATA);
    Operand more = instruction.operand(OperandName.DATA1);
    if (!target.has(Feature.GFX90A_INSTS)) {
      return Registers.isAgpr(result) || Registers.isAgpr(data) || Registers.isAgpr(more)
          ? "Invalid register class: agpr loads and stores not supported on this GPU"
          : null;
    } else if (result != null
        && data != null
        && Registers.isAgpr(result) != Registers.isAgpr(data)) {
      return "Invalid register class: vdata and vdst should be both VGPR or AGPR";
    }
    return more != null && Registers.isAgpr(data) != Registers.isAgpr(more)
        ? "Invalid register class: both data operands should be VGPR or AGPR"
        : null;
  }

  /** These operands must be even though they may be a single register. */
  private static @Nullable String alignmentFault(MachineInstruction instruction) {
    boolean isGws = instruction.has(Trait.GWS);
    Operand operand = instruction.operand(isGws ? OperandName.DATA0 : OperandName.VADDR);
    if (operand == null || !(isGws || instruction.has(Trait.MIMG)) || Registers.isEven(operand)) {
      return null;
    }
    return "Subtarget requires even aligned vector registers for "
        + (isGws ? "DS_GWS instructions" : "vaddr operand of image instructions");
  }

  private @Nullable String scalingFault(MachineInstruction instruction) {
    if (!target.has(Feature.GFX1250_INSTS)) {
      return "Subtarget does not support offset scaling";
    }
    Opcode opcode = instruction.opcode();
    boolean hasBase = opcode.indexOf(OperandName.SADDR) >= 0 || opcode.has(Trait.SCRATCH);
    boolean scales =
        opcode.has(Trait.SMEM)
            ? !opcode.name().startsWith("S_BUFFER")
            : opcode.has(Trait.FLAT) && hasBase && opcode.indexOf(OperandName.VADDR) >= 0;
    return scales ? null : "Instruction does not support offset scaling";
  }
}
