package dev.wavesmith.machine.verify;

import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;

/** The rules of the generic opcodes that join values, or take them apart. */
final class RegroupingRules extends TypedChecks {
  RegroupingRules(MachineInstruction instruction, Findings findings) {
    super(instruction, findings);
  }

  void check() {
    switch (instruction.opcode().id()) {
      case Op.G_MERGE_VALUES -> checkMerge();
      case Op.G_UNMERGE_VALUES -> checkUnmerge();
      case Op.G_BUILD_VECTOR, Op.G_BUILD_VECTOR_TRUNC -> checkBuild();
      case Op.G_CONCAT_VECTORS -> checkConcatenation();
      case Op.G_EXTRACT, Op.G_INSERT -> checkBitRange();
      case Op.G_SHUFFLE_VECTOR -> checkShuffle();
      case Op.G_EXTRACT_VECTOR_ELT, Op.G_INSERT_VECTOR_ELT -> checkElementAccess();
      default -> {}
    }
  }

  private void checkMerge() {
    int count = instruction.operandCount();
    require(!result.isVector() && !source.isVector(), "G_MERGE_VALUES cannot operate on vectors");
    require(
        result.bits() == source.bits() * (count - 1), "G_MERGE_VALUES result size is inconsistent");
    require(allOfType(2, count, source), "G_MERGE_VALUES source types do not match");
  }

  private void checkUnmerge() {
    int parts = instruction.operandCount() - 1;
    LowLevelType whole = type(parts);
    require(allOfType(1, parts, result), "G_UNMERGE_VALUES destination types do not match");
    boolean fits = whole.bits() == parts * result.bits();
    if (result.isVector()) {
      require(
          fits
              && whole.isVector()
              && (whole.element().matches(result.element()) || whole.isPointerOrPointerVector()),
          "G_UNMERGE_VALUES source operand does not match vector destination operands");
    } else {
      require(
          fits,
          whole.isVector()
              ? "G_UNMERGE_VALUES vector source operand does not match scalar destination operands"
              : "G_UNMERGE_VALUES scalar source operand does not match scalar destination operands");
    }
  }

  private void checkBuild() {
    int count = instruction.operandCount();
    if (!requireOfOpcode(
        result.isVector() && !source.isVector(), "must produce a vector from scalar operands")) {
      return;
    }
    if (instruction.is(Op.G_BUILD_VECTOR)) {
      require(
          result.element().matches(source),
          "G_BUILD_VECTOR result element type must match source type");
      require(result.count() == count - 1, "G_BUILD_VECTOR must have an operand for each element");
    }
    requireOfOpcode(allOfType(2, count, source), "source operand types are not homogeneous");
    require(
        instruction.is(Op.G_BUILD_VECTOR) || source.bits() > result.elementBits(),
        "G_BUILD_VECTOR_TRUNC source operand types are not larger than dest elt type");
  }

  private void checkConcatenation() {
    int count = instruction.operandCount();
    require(
        result.isVector() && source.isVector(),
        "G_CONCAT_VECTOR requires vector source and destination operands");
    require(count >= 3, "G_CONCAT_VECTOR requires at least 2 source operands");
    require(
        allOfType(2, count, source), "G_CONCAT_VECTOR source operand types are not homogeneous");
    require(
        result.count() == source.count() * (count - 1),
        "G_CONCAT_VECTOR num dest and source elements should match");
  }

  private void checkBitRange() {
    if (instruction.is(Op.G_EXTRACT)) {
      if (require(instruction.operand(2).isImmediate(), "extract offset must be a constant")) {
        require(result.bits() != source.bits(), "extract source must be larger than result");
        require(liesWithin(immediate(2), result, source), "extract reads past end of register");
      }
    } else if (require(instruction.operand(3).isImmediate(), "insert offset must be a constant")) {
      require(type(2).bits() < result.bits(), "inserted size must be smaller than total register");
      require(liesWithin(immediate(3), type(2), result), "insert writes past end of register");
    }
  }

  private static boolean liesWithin(long offset, LowLevelType part, LowLevelType whole) {
    return offset >= 0 && offset <= whole.bits() - part.bits();
  }

  private void checkShuffle() {
    Operand mask = instruction.operand(3);
    if (!require(
        mask.kind() == Operand.Kind.SHUFFLE_MASK,
        "Incorrect mask operand type for G_SHUFFLE_VECTOR")) {
      return;
    }
    require(source.matches(type(2)), "Source operands must be the same type");
    if (require(
            source.element().matches(result.element()),
            "G_SHUFFLE_VECTOR cannot change element type")
        && require(source.isVector(), "G_SHUFFLE_VECTOR must have vector src")
        && require(result.isVector(), "G_SHUFFLE_VECTOR must have vector dst")) {
      require(mask.shuffleMask().length == result.count(), "Wrong result type for shufflemask");
      for (int element : mask.shuffleMask()) {
        require(element < 2 * source.count(), "Out of bounds shuffle index");
      }
    }
  }

  private void checkElementAccess() {
    boolean extracts = instruction.is(Op.G_EXTRACT_VECTOR_ELT);
    boolean isShaped =
        extracts
            ? require(!result.isVector(), "Destination type must be a scalar or pointer")
                && require(source.isVector(), "First source must be a vector")
            : require(result.isVector(), "Destination type must be a vector")
                && require(source.matches(result), "Destination type and vector type must match")
                && require(!type(2).isVector(), "Inserted element must be a scalar or pointer");
    if (isShaped) {
      require(type(extracts ? 2 : 3).bits() == 32, "Index type must match VectorIdxTy");
    }
  }
}
