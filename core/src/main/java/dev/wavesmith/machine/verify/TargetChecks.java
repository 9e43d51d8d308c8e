package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterClasses;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.ScalarReads;
import org.jspecify.annotations.Nullable;

/** Checks an instruction against the GPU's rules, and names the first that it breaks. */
final class TargetChecks {
  private static final String UNALIGNED = "Subtarget requires even aligned vector registers";
  private static final String ILLEGAL_IMMEDIATE = "Illegal immediate value for operand.";

  private final MachineFunction function;
  private final Target target;
  private final RegisterMode mode;
  private final AluChecks alu;
  private final MemoryChecks memory;

  TargetChecks(MachineFunction function) {
    this.function = function;
    target = function.target();
    mode = RegisterMode.of(target);
    alu = new AluChecks(target);
    memory = new MemoryChecks(target);
  }

  @Nullable String firstFault(MachineInstruction instruction) {
    Opcode opcode = instruction.opcode();
    if (instruction.is(Op.COPY) && instruction.operandCount() >= 2) {
      Operand source = instruction.operand(1);
      // The class of lane masks that are still to be lowered has no members, and counts as vector.
      boolean toScalar =
          Registers.isScalar(instruction.operand(0))
              && (Registers.isVector(source)
                  || Registers.classOf(source) == RegisterClasses.VREG_1);
      return toScalar && !function.has(FunctionProperty.SSA)
          ? "illegal copy from vector register to SGPR"
          : null;
    }
    // The opcodes that every target has come first. Missing operands have been reported.
    if (opcode.id() < Op.G_ASSERT_SEXT || instruction.operandCount() < opcode.operandCount()) {
      return null;
    }
    if (instruction.opcode().isImage()
        && instruction.memoryOperands().isEmpty()
        && (opcode.has(Trait.LOAD) || opcode.has(Trait.STORE))) {
      return "missing memory operand from image instruction.";
    }
    for (int i = 0; i < opcode.operandCount(); i++) {
      Operand operand = instruction.operand(i);
      String fault =
          operand.isRegister()
              ? registerFault(operand, opcode.operand(i))
              : constantFault(operand, opcode.operand(i));
      if (fault != null) {
        return fault;
      }
    }
    String fault = alu.firstFault(instruction);
    return fault != null ? fault : memory.firstFault(instruction);
  }

  private @Nullable String constantFault(Operand operand, OperandInfo info) {
    if (operand.kind() == Operand.Kind.TYPED_FLOAT) {
      return "FPImm Machine Operands are not supported. ISel should bitcast all fp values to integers.";
    }
    return switch (info.kind()) {
      case REGISTER ->
          operand.isImmediate() || operand.kind() == Operand.Kind.GLOBAL ? ILLEGAL_IMMEDIATE : null;
      case INLINE_SOURCE ->
          ScalarReads.isInline(operand, info, target)
              ? null
              : operand.instruction().has(Trait.SOP1)
                  ? "Expected inline constant for operand."
                  : ILLEGAL_IMMEDIATE;
      case IMMEDIATE, LITERAL ->
          operand.isImmediate() || operand.kind() == Operand.Kind.FRAME_INDEX
              ? null
              : "Expected immediate, but got non-immediate";
      default -> null;
    };
  }

  private @Nullable String registerFault(Operand operand, OperandInfo info) {
    if (info.kind() == OperandKind.IMMEDIATE || info.kind() == OperandKind.LITERAL) {
      return "Expected immediate, but got non-immediate";
    }
    RegisterClass wanted = info.registerClass(mode);
    if (wanted == null) {
      return null;
    }
    if (mode.isAligned()
        && !(operand.isDef() && mayBeOdd(operand.instruction()))
        && isTuple(operand)
        && !Registers.isEven(operand)) {
      return UNALIGNED;
    }
    PhysicalRegister physical = operand.physical();
    return physical == null || wanted.contains(physical)
        ? null
        : "Operand has incorrect register class.";
  }

  private static boolean mayBeOdd(MachineInstruction instruction) {
    return instruction.is(Op.DS_READ_B96_TR_B6) || instruction.is(Op.AV_MOV_B64_IMM_PSEUDO);
  }

  private static boolean isTuple(Operand operand) {
    PhysicalRegister physical = operand.physical();
    RegisterClass registerClass = Registers.classOf(operand);
    SubregisterIndex part = operand.subregister();
    if (physical != null) {
      return physical.isVector() && physical.dwords() > 1;
    }
    return registerClass != null
        && registerClass.isVector()
        && (part == null ? registerClass.bits() : part.bits()) > 32;
  }

  /** The immediate with this name, or zero if there is none. */
  static long field(MachineInstruction instruction, OperandName name) {
    return instruction.immediateOr(name, 0);
  }
}
