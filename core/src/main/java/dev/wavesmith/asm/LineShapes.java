package dev.wavesmith.asm;

import dev.wavesmith.asm.instruction.InstructionParser;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.VgprBanks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The encodings of recent lines of one text, by their shape: the line without its VGPR numbers.
 * Unrolled code repeats a few shapes with other registers, and filling the numbers into a known
 * encoding costs a fraction of parsing. A new shape replaces whichever had its place.
 *
 * <p>A shape keeps what can decide the form or make the line wrong: the length of a run of
 * registers, whether it starts at an even one, and from gfx11 whether a short field reaches it.
 */
final class LineShapes {
  private static final int INDEX_BITS = 15;
  private static final int LONGEST_LINE = 160;
  private static final int MOST_REGISTERS = 8;
  private static final long SPREAD = 0x9e3779b97f4a7c15L;

  /**
   * @param fields for each VGPR, the bit at which its number goes into the code, or the complement
   *     of the one number that it can have
   * @param otherRegisters the {@link RegisterCounts} of the rest
   */
  @SuppressWarnings("ArrayRecordComponent") // Shapes are never compared as records.
  private record Shape(long[] key, int length, byte[] code, int[] fields, long otherRegisters) {}

  private final byte[] text;
  private final int shortFieldLimit;
  private final @Nullable Shape[] table = new Shape[1 << INDEX_BITS];

  // The line that was looked for last. Its key holds eight characters in each long.
  private final long[] key = new long[LONGEST_LINE / Long.BYTES + 1];
  private final int[] starts = new int[MOST_REGISTERS];
  private final int[] registers = new int[MOST_REGISTERS];
  private int length;
  private int registerCount;
  private int end;
  private int entry;
  private int next;

  /** The size of the encoding that was found. */
  int size;

  /** The {@link RegisterCounts} of the line that was found. */
  long named;

  /** The text must end in a line break. */
  LineShapes(byte[] text, Target target) {
    this.text = text;
    shortFieldLimit = target.has(Feature.HALF_REGISTER_BIT) ? 128 : VgprBanks.SIZE;
  }

  /** Encodes the rest of the line from this offset, if its shape is known. */
  boolean encode(int from, byte[] code) {
    Shape shape = read(from) ? table[entry] : null;
    if (shape == null || shape.length != length || !hasKey(shape.key)) {
      return false;
    }
    size = shape.code.length;
    for (int index = 0; index < size; index++) {
      code[index] = shape.code[index];
    }
    int top = 0;
    for (int index = 0; index < registerCount; index++) {
      int number = Register.index(registers[index]);
      int field = shape.fields[index];
      if (field >= 0) {
        toggle(number, field, code);
      } else if (~field != number) {
        return false;
      }
      int past = number + Register.dwords(registers[index]);
      top = past > top ? past : top;
    }
    named = shape.otherRegisters | RegisterCounts.ofVgprs(top);
    return true;
  }

  /** The offset after the line break of the line that was looked for. */
  int end() {
    return end;
  }

  /** Remembers the line that was looked for, which {@code parsed} has just read and encoded. */
  void put(InstructionStatement parsed) {
    if (length > LONGEST_LINE) {
      return;
    }
    InstructionParser operands = parsed.instructions;
    byte[] code = Arrays.copyOf(parsed.code, parsed.size);
    int[] fields = new int[registerCount];
    long others = 0;
    int vgprs = 0;
    for (int index = 0; index < registerCount; index++) {
      fields[index] = ~Register.index(registers[index]);
    }
    for (int operand = 0; operand < operands.operandCount(); operand++) {
      int index = Arrays.binarySearch(starts, 0, registerCount, operands.startOf(operand));
      int register = operands.registerAt(operand);
      if (index >= 0 && Register.whole(register) == registers[index]) {
        vgprs++;
        int field = operands.freeVgprField(operand);
        if (field >= 0) {
          toggle(Register.index(register), field, code);
          fields[index] = field;
        }
      } else if (Register.file(register) == Register.VGPR) {
        return; // Written in a way that the shape does not see, as in v[1+2].
      } else {
        others = RegisterCounts.with(others, register);
      }
    }
    // What looks like a VGPR and is no operand, as in a comment, must not count as one.
    if (registerCount == vgprs) {
      table[entry] = new Shape(Arrays.copyOf(key, keyWords()), length, code, fields, others);
    }
  }

  private static void toggle(int number, int field, byte[] code) {
    int bits = number << (field & 7);
    code[field >> 3] ^= (byte) bits;
    code[(field + 7) >> 3] ^= (byte) (bits >> Byte.SIZE);
  }

  private int keyWords() {
    return (length + Long.BYTES - 1) >> 3;
  }

  private boolean hasKey(long[] known) {
    for (int index = 0; index < known.length; index++) {
      if (known[index] != key[index]) {
        return false;
      }
    }
    return true;
  }

  /** Makes the key of a line. Returns false if it is too long to have one. */
  private boolean read(int from) {
    byte[] bytes = text;
    long[] words = key;
    int at = from;
    int count = 0;
    long word = 0;
    int character;
    registerCount = 0;
    do {
      character = bytes[at++];
      word = (word << Byte.SIZE) | (character & 0xff);
      words[count++ >> 3] = word;
      if (character == 'v' && bytes[at] != '_' && readRegister(at)) {
        // No line has a line break inside, so no other text gives this key.
        word = (word << Byte.SIZE) | '\n';
        words[count++ >> 3] = word;
        word = (word << Byte.SIZE) | traitsOf(registers[registerCount - 1]);
        words[count++ >> 3] = word;
        at = next;
      }
    } while (character != '\n' && count <= LONGEST_LINE);
    while (bytes[at - 1] != '\n') {
      at++;
    }
    end = at;
    length = count;
    long hash = 0;
    for (int index = keyWords() - 1; index >= 0; index--) {
      hash = (hash + words[index] + (hash >>> Integer.SIZE)) * SPREAD;
    }
    entry = (int) (hash >>> (Long.SIZE - INDEX_BITS));
    return count <= LONGEST_LINE;
  }

  private int traitsOf(int register) {
    int first = Register.index(register);
    int dwords = Register.dwords(register);
    return (dwords << 2) | (dwords > 1 ? (first & 1) << 1 : 0) | (first >= shortFieldLimit ? 1 : 0);
  }

  /** Reads what follows the v of {@code v7} or {@code v[6:7]}, up to {@link #next}. */
  private boolean readRegister(int at) {
    boolean isRun = text[at] == '[';
    int first = readNumber(isRun ? at + 1 : at);
    int last = first;
    if (isRun) {
      last = first >= 0 && text[next] == ':' ? readNumber(next + 1) : -1;
      if (last <= first || last - first >= Register.LONGEST_RUN || text[next++] != ']') {
        return false;
      }
    }
    if (first < 0 || registerCount == MOST_REGISTERS) {
      return false;
    }
    starts[registerCount] = at - 1;
    registers[registerCount++] = Register.of(Register.VGPR, first, last - first + 1);
    return true;
  }

  /** A VGPR's number in plain decimal, or -1. */
  private int readNumber(int from) {
    int at = from;
    int number = 0;
    for (int digit; (digit = text[at] - '0') >= 0 && digit <= 9 && number < VgprBanks.SIZE; at++) {
      number = 10 * number + digit;
    }
    next = at;
    boolean isPlain = at > from && (text[from] != '0' || at == from + 1);
    return isPlain && number < VgprBanks.SIZE ? number : -1;
  }
}
