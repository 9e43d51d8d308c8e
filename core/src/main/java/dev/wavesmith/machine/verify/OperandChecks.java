package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.machine.analysis.ReservedRegisters;
import org.jspecify.annotations.Nullable;

/** Checks each operand against its opcode's description: its kind, ties and register class. */
final class OperandChecks {
  private final MachineFunction function;
  private final RegisterMode mode;
  private final ReservedRegisters reserved;
  private final LivenessChecks liveness;
  private final Findings findings;

  OperandChecks(
      MachineFunction function,
      ReservedRegisters reserved,
      LivenessChecks liveness,
      Findings findings) {
    this.function = function;
    this.mode = RegisterMode.of(function.target());
    this.reserved = reserved;
    this.liveness = liveness;
    this.findings = findings;
  }

  void check(MachineInstruction instruction, int index) {
    Operand operand = instruction.operand(index);
    Opcode opcode = instruction.opcode();
    boolean isDescribed = index < opcode.operandCount();
    if (index < opcode.defCount()) {
      checkResult(operand);
    } else if (isDescribed) {
      // The last operand of a variadic opcode stands for any number of any kind.
      if (!opcode.has(Trait.VARIADIC) || index + 1 < opcode.operandCount()) {
        checkSource(operand, opcode.operand(index).kind());
      }
      checkTie(operand, opcode.operand(index).tiedTo());
    } else if (!opcode.has(Trait.VARIADIC)) {
      findings.require(
          mayBeExtra(operand), operand, "Extra explicit operand on non-variadic instruction");
    }
    switch (operand.kind()) {
      case REGISTER ->
          checkRegister(
              operand, index, isDescribed ? opcode.operand(index).registerClass(mode) : null);
      case REGISTER_MASK, CUSTOM_REGISTER_MASK -> liveness.visit(operand);
      case BLOCK ->
          findings.require(
              !instruction.isPhi() || operand.block().successors().contains(instruction.block()),
              operand,
              "PHI operand is not in the CFG");
      default -> {}
    }
  }

  private static boolean mayBeExtra(Operand operand) {
    return switch (operand.kind()) {
      case REGISTER -> operand.isImplicit();
      case REGISTER_MASK, CUSTOM_REGISTER_MASK, METADATA, SYMBOL -> true;
      default -> false;
    };
  }

  private void checkResult(Operand operand) {
    if (findings.require(operand.isRegister(), operand, "Explicit definition must be a register")
        && findings.require(operand.isDef(), operand, "Explicit definition marked as use")) {
      findings.require(!operand.isImplicit(), operand, "Explicit definition marked as implicit");
    }
  }

  private void checkSource(Operand operand, OperandKind kind) {
    if (!operand.isRegister()) {
      findings.require(
          kind != OperandKind.REGISTER || operand.kind() == Operand.Kind.FRAME_INDEX,
          operand,
          "Expected a register operand.");
      return;
    }
    findings.require(!operand.isDef(), operand, "Explicit operand marked as def");
    findings.require(!operand.isImplicit(), operand, "Explicit operand marked as implicit");
    findings.require(
        kind != OperandKind.IMMEDIATE && kind != OperandKind.BLOCK,
        operand,
        "Expected a non-register operand.");
  }

  private void checkTie(Operand operand, int resultIndex) {
    Operand tied = operand.isRegister() ? operand.tied() : null;
    if (resultIndex < 0) {
      findings.require(tied == null, operand, "Explicit operand should not be tied");
    } else if (findings.require(operand.isRegister(), operand, "Tied use must be a register")
        && findings.require(tied != null, operand, "Operand should be tied")) {
      Operand result = operand.instruction().operand(resultIndex);
      if (findings.require(tied == result, operand, "Tied def doesn't match MCInstrDesc")) {
        findings.require(
            operand.physical() == null
                || result.physical() == null
                || operand.hasSameRegister(result),
            result,
            "Tied physical registers must match.");
      }
    }
  }

  private void checkRegister(Operand operand, int index, @Nullable RegisterClass wanted) {
    MachineInstruction instruction = operand.instruction();
    if (instruction.isDebug() && operand.isUse()) {
      findings.require(operand.isDebug(), operand, "Register operand must be marked debug");
    } else {
      findings.require(!operand.isDebug(), operand, "Register operand must not be marked debug");
    }
    PhysicalRegister physical = operand.physical();
    VirtualRegister virtual = operand.virtual();
    if (physical == null && virtual == null) {
      return;
    }
    liveness.visit(operand);
    findings.require(
        virtual == null || !operand.isDef() || !operand.isUndef() || operand.subregister() != null,
        operand,
        "Undef virtual register def operands require a subregister");
    Operand tied = operand.tied();
    if (tied != null && index < instruction.opcode().defCount()) {
      checkTiedResult(operand, tied);
    }
    if (physical != null) {
      checkPhysical(operand, physical, wanted);
    } else if (virtual != null) {
      RegisterClass actual = virtual.registerClass();
      if (actual == null) {
        checkGeneric(operand, virtual, wanted);
      } else {
        checkClass(operand, actual, wanted);
      }
    }
  }

  private void checkTiedResult(Operand result, Operand use) {
    Opcode opcode = result.instruction().opcode();
    int useIndex = result.instruction().indexOf(use);
    if (useIndex < opcode.operandCount()) {
      findings.require(
          opcode.operand(useIndex).tiedTo() >= 0,
          result,
          "Explicit def tied to explicit use without tie constraint");
    } else {
      findings.require(use.isImplicit(), result, "Explicit def should be tied to implicit use");
    }
  }

  private void checkPhysical(
      Operand operand, PhysicalRegister register, @Nullable RegisterClass wanted) {
    if (!findings.require(
        operand.subregister() == null,
        operand,
        "Illegal subregister index for physical register")) {
      return;
    }
    if (wanted != null && !wanted.contains(register)) {
      findings.require(false, operand, "Illegal physical register for instruction");
      findings.explain("$" + register + " is not a " + wanted + " register.");
    }
    Trait fixed = operand.isDef() ? Trait.FIXED_DEFS : Trait.FIXED_SOURCES;
    findings.require(
        !operand.has(Operand.RENAMABLE)
            || operand.instruction().has(fixed)
            || !reserved.hasFixedJob(register),
        operand,
        "isRenamable set on reserved register");
  }

  private void checkGeneric(
      Operand operand, VirtualRegister register, @Nullable RegisterClass wanted) {
    findings.require(!operand.isUndef(), operand, "Generic virtual register use cannot be undef");
    // A debug value may name a register that selection has left without a definition.
    boolean isExempt = operand.isDebug() && !register.isDefined();
    boolean isSound =
        isExempt
            || (findings.require(
                    !function.has(FunctionProperty.SELECTED),
                    operand,
                    "Generic virtual register invalid in a Selected function")
                && findings.require(
                    register.type() != null,
                    operand,
                    "Generic virtual register must have a valid type")
                && findings.require(
                    register.bank() != null
                        || !function.has(FunctionProperty.REGISTER_BANKS_SELECTED),
                    operand,
                    "Generic virtual register must have a bank in a RegBankSelected function"));
    if (isSound
        && findings.require(
            operand.subregister() == null,
            operand,
            "Generic virtual register does not allow subregister index")
        && wanted != null
        && !GenericChecks.appliesTo(operand.instruction())) {
      findings.require(false, operand, "Virtual register does not match instruction constraint");
      findings.explain("Expect register class " + wanted + " but got nothing");
    }
  }

  /** Whether the part would fit if the register had a more suitable class of the same kind. */
  private static boolean mayEverFit(
      RegisterClass actual, SubregisterIndex part, RegisterClass wanted) {
    if (actual.isScalar()) {
      return wanted.hasMembersIn(RegisterFile.SGPR) && part.bits() == Math.max(32, wanted.bits());
    }
    boolean isOdd = part.bits() > 32 && part.offset() / 32 % 2 != 0 && actual.isEvenAligned();
    return !wanted.isScalar() && part.bits() == wanted.bits() && !(isOdd && wanted.isEvenAligned());
  }

  private void checkClass(Operand operand, RegisterClass actual, @Nullable RegisterClass wanted) {
    SubregisterIndex part = operand.subregister();
    if (part != null && !actual.hasSubregister(part)) {
      findings.require(false, operand, "Invalid subregister index for virtual register");
      findings.explain("Register class " + actual + " does not support subreg index " + part);
    } else if (wanted != null && part != null && !mayEverFit(actual, part, wanted)) {
      findings.require(false, operand, "No matching super-reg register class.");
    } else if (wanted != null
        && !(part == null ? actual.isSubclassOf(wanted) : actual.allPartsIn(part, wanted))) {
      findings.require(false, operand, "Illegal virtual register for instruction");
      findings.explain(
          part == null
              ? "Expected a " + wanted + " register, but got a " + actual + " register"
              : actual + "." + part + " cannot be used for " + wanted + " operands.");
    }
  }
}
