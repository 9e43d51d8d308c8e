package dev.wavesmith.mc.dwarf;

import dev.wavesmith.source.TextBuffer;

/**
 * The DWARF expression for a place that the standard rules cannot name: two SGPRs, lanes of VGPRs,
 * or a copy of only the active lanes. It uses the DWARF extensions for heterogeneous debugging.
 */
final class SavedPlace {
  private static final int SWAP = 0x16;
  private static final int FIRST_REGISTER = 0x50;
  private static final int SHORT_REGISTERS = 32;
  private static final int REGISTER = 0x90;
  private static final int PIECE = 0x93;
  private static final int LOAD_BYTES = 0x94;
  private static final int BIT_PIECE = 0x9d;

  /** The prefix of the three operations below. */
  private static final int EXTENSION = 0xe9;

  private static final int ADD_OFFSET = 0x05;
  private static final int REGISTER_AT_ENTRY = 0x07;
  private static final int SELECT_LANES = 0x0c;

  private final TextBuffer bytes = new TextBuffer(32);

  private SavedPlace() {}

  /** The expression of a rule, whose first operand is the register that was saved. */
  static byte[] of(FrameRule rule, long[] operands) {
    SavedPlace place = new SavedPlace();
    switch (rule) {
      case LLVM_REGISTER_PAIR ->
          place.register(operands[1]).piece(operands[2]).register(operands[3]).piece(operands[4]);
      case LLVM_VECTOR_REGISTERS -> place.lanes(operands);
      case LLVM_VECTOR_OFFSET ->
          // The frame's address is on the stack already.
          place
              .register(operands[0])
              .operation(SWAP)
              .extension(ADD_OFFSET, operands[4])
              .chooseByMask(operands[2], operands[3], operands[1]);
      case LLVM_VECTOR_REGISTER_MASK ->
          place
              .register(operands[0])
              .register(operands[1])
              .chooseByMask(operands[3], operands[4], operands[2]);
      default -> throw new IllegalArgumentException(rule + " has no expression");
    }
    return place.bytes.toBytes();
  }

  /** Each part is three operands: a VGPR, a lane of it, and the bits in a lane. */
  private void lanes(long[] operands) {
    boolean isOnePart = operands.length == 4;
    for (int at = 1; at < operands.length; at += 3) {
      long bits = operands[at + 2];
      long firstBit = operands[at + 1] * bits;
      register(operands[at]);
      if (isOnePart && bits % Byte.SIZE == 0) {
        extension(ADD_OFFSET, firstBit / Byte.SIZE);
      } else {
        operation(BIT_PIECE, bits, firstBit);
      }
    }
  }

  /** Takes each lane from one of the last two places, as the mask was when the function began. */
  private void chooseByMask(long mask, long laneCount, long laneBits) {
    extension(REGISTER_AT_ENTRY, mask)
        .operation(LOAD_BYTES, laneCount / Byte.SIZE)
        .extension(SELECT_LANES, laneBits, laneCount);
  }

  private SavedPlace register(long number) {
    return number < SHORT_REGISTERS
        ? operation(FIRST_REGISTER + (int) number)
        : operation(REGISTER, number);
  }

  private SavedPlace piece(long bits) {
    return bits % Byte.SIZE == 0
        ? operation(PIECE, bits / Byte.SIZE)
        : operation(BIT_PIECE, bits, 0);
  }

  private SavedPlace extension(int opcode, long... operands) {
    return operation(EXTENSION).operation(opcode, operands);
  }

  private SavedPlace operation(int opcode, long... operands) {
    bytes.append(Frame.encode(opcode, operands));
    return this;
  }
}
