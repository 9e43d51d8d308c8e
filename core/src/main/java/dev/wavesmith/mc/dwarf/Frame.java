package dev.wavesmith.mc.dwarf;

import dev.wavesmith.mc.Leb128;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to unwind one function: the rules between {@code .cfi_startproc} and its end. */
public final class Frame {
  /** The unit of both code and stack offsets. The stack grows upwards. */
  static final int UNIT = 4;

  private static final int PROGRAM_COUNTER = 16;

  // The short forms hold an operand below this in their opcode.
  private static final int SHORT_LIMIT = 0x40;
  private static final int SHORT_ADVANCE = 0x40;
  private static final int SHORT_OFFSET = 0x80;
  private static final int SHORT_RESTORE = 0xc0;
  private static final int ADVANCE_1 = 0x02;
  private static final int SIGNED_OFFSET = 0x11;
  private static final int SIGNED_VAL_OFFSET = 0x15;

  @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
  private record Step(Symbol place, byte[] bytes) {}

  final Symbol start;
  Symbol end;
  long returnColumn = PROGRAM_COUNTER;
  boolean isSignalFrame;
  private final List<Step> steps = new ArrayList<>();
  private long frameOffset;

  Frame(Symbol start) {
    this.start = start;
    this.end = start;
  }

  public @Nullable Section section() {
    return start.section();
  }

  public void endAt(Symbol place) {
    end = place;
  }

  public void setReturnColumn(long register) {
    returnColumn = register;
  }

  public void markSignalFrame() {
    isSignalFrame = true;
  }

  /** Adds instructions that are already encoded. */
  public void add(Symbol place, byte[] bytes) {
    steps.add(new Step(place, bytes));
  }

  public void add(Symbol place, FrameRule rule, long[] operands) {
    add(
        place,
        switch (rule) {
          case DEF_CFA, LLVM_DEF_ASPACE_CFA -> {
            frameOffset = operands[1];
            yield encode(rule.opcode, operands);
          }
          case DEF_CFA_OFFSET, ADJUST_CFA_OFFSET -> {
            frameOffset = operands[0] + (rule == FrameRule.DEF_CFA_OFFSET ? 0 : frameOffset);
            yield encode(rule.opcode, frameOffset);
          }
          case OFFSET, VAL_OFFSET -> saved(rule, operands[0], operands[1] / UNIT);
          case REL_OFFSET -> saved(rule, operands[0], (operands[1] - frameOffset) / UNIT);
          case RESTORE ->
              operands[0] < SHORT_LIMIT
                  ? encode(SHORT_RESTORE | (int) operands[0])
                  : encode(rule.opcode, operands);
          case LLVM_REGISTER_PAIR,
              LLVM_VECTOR_REGISTERS,
              LLVM_VECTOR_OFFSET,
              LLVM_VECTOR_REGISTER_MASK -> {
            byte[] expression = SavedPlace.of(rule, operands);
            byte[] head = encode(rule.opcode, operands[0], expression.length);
            yield new TextBuffer().append(head).append(expression).toBytes();
          }
          default -> encode(rule.opcode, operands);
        });
  }

  /** Whether the rule would lose the low bits of an offset, which it counts in words. */
  public boolean roundsOffset(FrameRule rule, long[] operands) {
    return switch (rule) {
      case OFFSET, VAL_OFFSET -> operands[1] % UNIT != 0;
      case REL_OFFSET -> (operands[1] - frameOffset) % UNIT != 0;
      default -> false;
    };
  }

  private static byte[] saved(FrameRule rule, long register, long units) {
    boolean isValue = rule == FrameRule.VAL_OFFSET;
    if (units < 0) {
      byte[] head = encode(isValue ? SIGNED_VAL_OFFSET : SIGNED_OFFSET, register);
      return new TextBuffer().append(head).append(Leb128.encode(units, true)).toBytes();
    }
    return register < SHORT_LIMIT && !isValue
        ? encode(SHORT_OFFSET | (int) register, units)
        : encode(rule.opcode, register, units);
  }

  /** An opcode, and its operands as unsigned numbers of variable length. */
  static byte[] encode(int opcode, long... operands) {
    TextBuffer bytes = new TextBuffer(16).appendByte(opcode);
    for (long operand : operands) {
      bytes.append(Leb128.encode(operand, false));
    }
    return bytes.toBytes();
  }

  /** Writes the rules of a frame that has been laid out, each after an advance to its place. */
  void writeSteps(Output out) {
    long address = start.address();
    for (Step step : steps) {
      long units = (step.place.address() - address) / UNIT;
      if (units >= SHORT_LIMIT) {
        int sizeLog2 = units <= 0xff ? 0 : units <= 0xffff ? 1 : 2;
        out.integer(ADVANCE_1 + sizeLog2, 1);
        out.integer(units, 1 << sizeLog2);
      } else if (units > 0) {
        out.integer(SHORT_ADVANCE | units, 1);
      }
      address = step.place.address();
      out.bytes(step.bytes);
    }
  }
}
