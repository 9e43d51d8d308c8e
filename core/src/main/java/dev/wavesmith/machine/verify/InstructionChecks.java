package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.InlineAssembly;
import dev.wavesmith.machine.InstructionFlag;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.MemoryOperand;
import dev.wavesmith.machine.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what holds for an instruction as a whole, and the opcodes that every target has. */
final class InstructionChecks {
  private final MachineFunction function;
  private final Findings findings;
  private final GenericChecks generic;
  private final TargetChecks target;

  InstructionChecks(MachineFunction function, Findings findings) {
    this.function = function;
    this.findings = findings;
    generic = new GenericChecks(function, findings);
    target = new TargetChecks(function);
  }

  void check(MachineInstruction instruction, boolean pastPhis) {
    int expected = instruction.opcode().operandCount();
    boolean isComplete = instruction.operandCount() >= expected;
    if (!findings.require(isComplete, instruction, "Too few operands")) {
      findings.explain(
          expected + " operands expected, but " + instruction.operandCount() + " given.");
    }
    findings.require(
        !instruction.has(InstructionFlag.NO_CONVERGENT) || instruction.has(Trait.CONVERGENT),
        instruction,
        "NoConvergent flag expected only on convergent instructions.");
    if (instruction.isPhi()) {
      findings.require(
          !function.has(FunctionProperty.NO_PHIS),
          instruction,
          "Found PHI instruction with NoPHIs property set");
      findings.require(!pastPhis, instruction, "Found PHI instruction after non-PHI");
    }
    if (instruction.isInlineAssembly()) {
      checkInlineAssembly(instruction);
    }
    findings.require(
        !instruction.is(Op.DBG_VALUE)
            || instruction.operandCount() != 4
            || instruction.debugLocation() != null,
        instruction,
        "Missing DebugLoc for debug instruction");
    checkMemoryOperands(instruction);
    if (GenericChecks.appliesTo(instruction)) {
      generic.check(instruction);
      return;
    }
    String fault = target.firstFault(instruction);
    if (fault != null) {
      findings.require(false, instruction, fault);
    }
    if (instruction.is(Op.REG_SEQUENCE)) {
      checkSequence(instruction);
    } else if (isComplete) {
      checkCopyLike(instruction);
    }
  }

  private void checkMemoryOperands(MachineInstruction instruction) {
    List<MemoryOperand> accesses = instruction.memoryOperands();
    for (int i = 0; i < accesses.size(); i++) {
      MemoryOperand access = accesses.get(i);
      findings.require(
          !access.isLoad() || may(instruction, Trait.LOAD, InlineAssembly.MAY_LOAD),
          instruction,
          "Missing mayLoad flag");
      findings.require(
          !access.isStore() || may(instruction, Trait.STORE, InlineAssembly.MAY_STORE),
          instruction,
          "Missing mayStore flag");
    }
  }

  private static boolean may(MachineInstruction instruction, Trait trait, int assemblyProperty) {
    if (!instruction.isInlineAssembly()) {
      return instruction.hasInBundle(trait);
    }
    return instruction.operandCount() > InlineAssembly.PROPERTIES_OPERAND
        && instruction.operand(InlineAssembly.PROPERTIES_OPERAND).isImmediate()
        && (instruction.operand(InlineAssembly.PROPERTIES_OPERAND).immediate() & assemblyProperty)
            != 0;
  }

  private void checkInlineAssembly(MachineInstruction instruction) {
    int count = instruction.operandCount();
    if (!findings.require(count >= 2, instruction, "Too few operands on inline asm")) {
      return;
    }
    findings.require(
        instruction.operand(InlineAssembly.TEXT_OPERAND).kind() == Operand.Kind.EXTERNAL_SYMBOL,
        instruction,
        "Asm string must be an external symbol");
    Operand properties = instruction.operand(InlineAssembly.PROPERTIES_OPERAND);
    if (findings.require(properties.isImmediate(), instruction, "Asm flags must be an immediate")) {
      findings.require(properties.immediate() >>> 7 == 0, properties, "Unknown asm flags");
    }
    int index = InlineAssembly.FIRST_GROUP;
    while (index < count && instruction.operand(index).isImmediate()) {
      index += 1 + InlineAssembly.operandCount(instruction.operand(index).immediate());
    }
    findings.require(index <= count, instruction, "Missing operands in last group");
    if (index < count && instruction.operand(index).kind() == Operand.Kind.METADATA) {
      index++;
    }
    for (; index < count; index++) {
      Operand operand = instruction.operand(index);
      findings.require(
          operand.isRegister() && operand.isImplicit(),
          operand,
          "Expected implicit register after groups");
    }
  }

  private void checkCopyLike(MachineInstruction instruction) {
    switch (instruction.opcode().id()) {
      case Op.COPY -> checkCopy(instruction, instruction.operand(0), instruction.operand(1));
      case Op.COPY_LANEMASK -> checkLaneCopy(instruction);
      case Op.INSERT_SUBREG -> {
        Operand index = instruction.operand(3);
        SubregisterIndex part =
            index.isImmediate() ? SubregisterIndex.withId(index.immediate()) : null;
        findings.require(
            part == null || bits(instruction.operand(2)) <= part.bits(),
            instruction,
            "INSERT_SUBREG expected inserted value to have equal or lesser size than the subreg it"
                + " was inserted into");
      }
      default -> {}
    }
  }

  private void checkCopy(MachineInstruction copy, Operand result, Operand source) {
    LowLevelType to = result.type();
    LowLevelType from = source.type();
    if (to != null && from != null) {
      if (!findings.require(
          to.matches(from), copy, "Copy Instruction is illegal with mismatching types")) {
        findings.explain("Def = " + to + ", Src = " + from);
      }
    } else if ((to != null || from != null)
        && result.subregister() == null
        && source.subregister() == null) {
      int resultBits = bits(result);
      int sourceBits = bits(source);
      boolean fits = holdsNarrower(source, to) || holdsNarrower(result, from);
      if (resultBits != 0 && sourceBits != 0 && resultBits != sourceBits && !fits) {
        findings.require(false, copy, "Copy Instruction is illegal with mismatching sizes");
        findings.explain("Def Size = " + resultBits + ", Src Size = " + sourceBits);
      }
    }
  }

  /** A lane mask is an s1 in scalar registers, and any single register holds an s16. */
  private static boolean holdsNarrower(Operand operand, @Nullable LowLevelType type) {
    PhysicalRegister register = operand.physical();
    if (register == null) {
      return false;
    }
    return LowLevelType.S1.matches(type)
        ? Registers.isScalar(operand) && register.bits() <= 64
        : LowLevelType.S16.matches(type) && register.bits() == 32;
  }

  /** The size of what a register operand names, or 0 if that is not known. */
  private static int bits(Operand operand) {
    SubregisterIndex part = operand.isRegister() ? operand.subregister() : null;
    PhysicalRegister physical = operand.physical();
    LowLevelType type = operand.type();
    RegisterClass registerClass = Registers.classOf(operand);
    if (part != null) {
      return part.bits();
    } else if (physical != null) {
      return physical.bits();
    }
    return type != null ? type.bits() : registerClass != null ? registerClass.bits() : 0;
  }

  private void checkLaneCopy(MachineInstruction copy) {
    Operand source = copy.operand(1);
    if (!source.isRegister() || copy.operand(2).kind() != Operand.Kind.LANE_MASK) {
      return;
    }
    long lanes = copy.operand(2).immediate();
    findings.require(
        copy.operand(0).subregister() == null && source.subregister() == null,
        copy,
        "COPY_LANEMASK must not use a subregister index");
    findings.require(lanes != 0, copy, "COPY_LANEMASK must read at least one lane");
    RegisterClass registerClass = Registers.classOf(source);
    int bits = registerClass != null ? registerClass.bits() : bits(source);
    long all = bits == 0 || bits >= 1024 ? -1 : (1L << Math.max(1, bits / 16)) - 1;
    findings.require(lanes != all, copy, "COPY_LANEMASK cannot be used to do full copy");
    findings.require(
        (lanes & ~all) == 0,
        copy,
        "COPY_LANEMASK attempts to read from the lanes that don't exist in the source register");
  }

  private void checkSequence(MachineInstruction sequence) {
    int count = sequence.operandCount();
    if (!findings.require(
        count % 2 == 1, sequence, "Invalid number of operands for REG_SEQUENCE")) {
      return;
    }
    for (int i = 1; i < count; i += 2) {
      Operand value = sequence.operand(i);
      Operand index = sequence.operand(i + 1);
      findings.require(value.isRegister(), value, "Invalid register operand for REG_SEQUENCE");
      findings.require(
          index.isImmediate() && SubregisterIndex.withId(index.immediate()) != null,
          index,
          "Invalid subregister index operand for REG_SEQUENCE");
    }
    Operand result = sequence.operand(0);
    findings.require(
        result.physical() == null,
        sequence,
        "REG_SEQUENCE does not support physical register results");
    findings.require(
        !result.isRegister() || result.subregister() == null,
        sequence,
        "Invalid subreg result for REG_SEQUENCE");
  }
}
