package dev.wavesmith.check.launch;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.rules.MemoryAccess;
import java.util.List;

/**
 * Tells the reads of an empty register that are a slip from those that right code has too.
 *
 * @param isCompiled whether a compiler wrote the code
 */
record RealReads(Target target, boolean isCompiled, InitialState initial, Writes writes) {
  private static final List<OperandName> ADDRESSES =
      List.of(
          OperandName.SBASE,
          OperandName.SADDR,
          OperandName.SRSRC,
          OperandName.VADDR,
          OperandName.ADDR);
  private static final List<OperandName> ADDENDS =
      List.of(OperandName.SRC2, OperandName.SRC2_X, OperandName.SRC2_Y);

  /**
   * Whether an operand's value matters.
   *
   * @param hasSomeValue whether only a part of its register is empty
   */
  boolean matters(MachineInstruction instruction, int index, boolean hasSomeValue) {
    Operand operand = instruction.operand(index);
    PhysicalRegister register = operand.requirePhysical();
    if (register.file() == RegisterFile.SPECIAL && !needsValue(instruction, operand, register)) {
      return false;
    } else if (operand.tied() != null && !isOneOf(ADDENDS, instruction, operand)) {
      // The old value only fills the lanes or the bits that the result leaves as they were.
      return instruction.has(Trait.SOPK) && !hasSomeValue;
    } else if (hasSomeValue) {
      return isAddress(instruction, operand) || !(isCompiled || mayIgnorePart(instruction));
    }
    return !isCompiled || !isLeftUndefinedByCompilers(instruction, operand, register);
  }

  /**
   * A variable that has no value on some path is still copied, stored or tested there. Compilers
   * also add the wave's offset to the address of scratch in a kernel that has none.
   */
  private boolean isLeftUndefinedByCompilers(
      MachineInstruction instruction, Operand operand, PhysicalRegister register) {
    String operation = instruction.opcode().operation();
    boolean isPassedOn =
        (MemoryAccess.mayStore(instruction) && !isAddress(instruction, operand))
            || operation.startsWith("V_CNDMASK")
            || operation.startsWith("S_CSELECT")
            || operation.equals("V_WRITELANE_B32");
    return addsScratchOffset(instruction, register)
        || instruction.has(Trait.BRANCH)
        || operation.contains("_MOV_")
        || (isPassedOn && writes.isWrittenAnywhere(register));
  }

  /** The wave's offset would follow the launch's last SGPR, and goes into a 64-bit address. */
  private boolean addsScratchOffset(MachineInstruction instruction, PhysicalRegister register) {
    if (target.has(Feature.ARCHITECTED_FLAT_SCRATCH)
        || register.file() != RegisterFile.SGPR
        || register.index() != initial.sgprCount()) {
      return false;
    } else if (!instruction.is(Op.S_ADD_I32)) {
      return instruction.is(Op.S_ADD_U32);
    }
    // Before gfx9 the base of flat scratch is only 32 bits.
    InitialState.Input base = initial.input(Field.USER_SGPR_FLAT_SCRATCH_INIT);
    PhysicalRegister other = instruction.operand(1).physical();
    return base != null && other != null && other.index() == base.first();
  }

  /** Of the registers with a name, only these start without a value. */
  private boolean needsValue(
      MachineInstruction instruction, Operand operand, PhysicalRegister register) {
    if (register == PhysicalRegister.M0) {
      // Many opcodes list M0, though only some of their uses look at it.
      return !operand.isImplicit()
          || MemoryAccess.isLdsDma(instruction)
          || (instruction.has(Trait.DS)
              && target.has(Feature.LDS_NEEDS_M0)
              && MemoryAccess.mayLoadOrStore(instruction));
    }
    return register == PhysicalRegister.SCC || register.overlaps(PhysicalRegister.VCC);
  }

  private static boolean isAddress(MachineInstruction instruction, Operand operand) {
    return !MemoryAccess.isImage(instruction) && isOneOf(ADDRESSES, instruction, operand);
  }

  private static boolean isOneOf(
      List<OperandName> names, MachineInstruction instruction, Operand operand) {
    return names.stream().anyMatch(name -> instruction.operand(name) == operand);
  }

  /** Packed operands can take one half twice, and an image address is padded to a whole tuple. */
  private static boolean mayIgnorePart(MachineInstruction instruction) {
    return instruction.has(Trait.PACKED) || MemoryAccess.isImage(instruction);
  }
}
