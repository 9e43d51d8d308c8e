package dev.wavesmith.codegen.select;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import org.jspecify.annotations.Nullable;

/**
 * A 64-bit address that is the sum of a scalar base and a zero-extended 32-bit vector offset.
 *
 * @param low the low half of the base
 * @param high the high half of the base
 */
record SplitAddress(Dword low, Dword high, Dword offset) {
  /** Finds the parts of an address that an add and an add with carry compute, or returns null. */
  static @Nullable SplitAddress of(@Nullable Operand address) {
    MachineInstruction add = producer(Dword.of(address, 0), Op.V_ADD_CO_U32_e64);
    MachineInstruction addCarry = producer(Dword.of(address, 1), Op.V_ADDC_U32_e64);
    if (add == null || addCarry == null || !passesCarry(add, addCarry)) {
      return null;
    }
    OperandName[] sources = {OperandName.SRC0, OperandName.SRC1};
    Dword high = null;
    for (int i = 0; i < 2 && high == null; i++) {
      Integer other = Dword.constant(addCarry.operand(sources[1 - i]));
      high = other != null && other == 0 ? scalar(addCarry.operand(sources[i])) : null;
    }
    for (int i = 0; i < 2 && high != null; i++) {
      Dword low = scalar(add.operand(sources[i]));
      Dword offset = Dword.of(add.operand(sources[1 - i]), 0);
      if (low != null && offset != null && isVgpr(offset)) {
        return new SplitAddress(low, high, offset);
      }
    }
    return null;
  }

  private static @Nullable MachineInstruction producer(@Nullable Dword half, int opcodeId) {
    MachineInstruction add = half == null ? null : half.origin().resultOf(opcodeId);
    Operand clamp = add == null ? null : add.operand(OperandName.CLAMP);
    return clamp != null && clamp.immediate() == 0 ? add : null;
  }

  private static boolean passesCarry(MachineInstruction add, MachineInstruction addCarry) {
    Dword carryOut = Dword.of(add.operand(OperandName.SDST), 0);
    for (int half = 0; half < add.function().target().waveSize() / Integer.SIZE; half++) {
      Dword carryIn = Dword.of(addCarry.operand(OperandName.SRC2), half);
      if (carryOut == null
          || carryIn == null
          || !carryIn.origin().isSame(new Dword(carryOut.register(), half))) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Dword scalar(@Nullable Operand operand) {
    Dword read = Dword.of(operand, 0);
    Dword origin = read == null ? null : read.origin();
    RegisterClass registerClass = origin == null ? null : origin.register().registerClass();
    return registerClass != null && registerClass.isScalar() ? origin : null;
  }

  private static boolean isVgpr(Dword part) {
    RegisterClass registerClass = part.register().registerClass();
    return registerClass != null
        && registerClass.isVector()
        && !registerClass.hasMembersIn(RegisterFile.AGPR);
  }

  /** Whether the offset's top bit is known to be clear, so that sign extension would not matter. */
  boolean hasNonNegativeOffset() {
    Dword origin = offset.origin();
    MachineInstruction shift = origin.resultOf(Op.V_LSHRREV_B32_e32, Op.V_LSHRREV_B32_e64);
    MachineInstruction mask =
        origin.resultOf(Op.V_AND_B32_e32, Op.V_AND_B32_e64, Op.V_MOV_B32_e32, Op.V_MOV_B32_e64);
    if (shift != null) {
      Integer distance = Dword.constant(shift.operand(OperandName.SRC0));
      return distance != null && distance % Integer.SIZE != 0;
    }
    return mask != null
        && (isNonNegative(mask.operand(OperandName.SRC0))
            || isNonNegative(mask.operand(OperandName.SRC1)));
  }

  private static boolean isNonNegative(@Nullable Operand operand) {
    Integer value = Dword.constant(operand);
    return value != null && value >= 0;
  }
}
