package dev.wavesmith.asm;

import java.util.Arrays;

/**
 * Remembers the encodings of the instructions of one large file by their text. Unrolled kernels
 * repeat most of their lines, and comparing a line costs a fraction of parsing it.
 *
 * <p>The table has a fixed size, and a new line replaces whichever had its place.
 */
final class RecentInstructions {
  /** A shorter text is assembled before a table would pay for itself. */
  static final int MIN_TEXT = 64 << 10;

  private static final int MAX_SIZE = Long.BYTES;

  /** The version of an instruction that reads no symbol, and so never goes out of date. */
  static final long TIMELESS = -1;

  private static final int MAX_ENTRIES = 1 << 16;
  private static final int TEXT_PER_ENTRY = 64;
  private static final int SPREAD = 0x9e3779b9;

  // The longs of an entry. KEY holds the line's hash and its offset; SHAPE its length, the size of
  // its encoding and the registers that it names.
  private static final int KEY = 0;
  private static final int SHAPE = 1;
  private static final int CODE = 2;
  private static final int VERSION = 3;
  private static final int ENTRY = 4;

  private static final int MAX_LINE = 0xfff;
  private static final int SIZE_SHIFT = 12;
  private static final int REGISTERS_SHIFT = 16;

  final byte[] text;
  private final long[] table;
  private final int shift;

  // The line that was looked for last.
  private int start;
  private int end;
  private int hash;
  private int entry;

  RecentInstructions(byte[] text) {
    int entries = Math.min(MAX_ENTRIES, Integer.highestOneBit(text.length / TEXT_PER_ENTRY));
    this.text = text;
    this.table = new long[entries * ENTRY];
    this.shift = Integer.numberOfLeadingZeros(entries - 1);
  }

  /** Whether the statement at {@code from} is known, for symbols of the given version. */
  boolean find(int from, long version) {
    byte[] bytes = text;
    int at = from;
    int sum = 0;
    for (int c = bytes[at]; c != '\n' && c != ';' && c != '/' && c != '\r'; c = bytes[++at]) {
      sum = (sum << 5) + sum + c;
    }
    start = from;
    end = at;
    hash = sum;
    entry = ((sum * SPREAD) >>> shift) * ENTRY;
    long key = table[entry + KEY];
    return (int) (key >> Integer.SIZE) == sum
        && (table[entry + SHAPE] & MAX_LINE) == at - from
        && (table[entry + VERSION] == TIMELESS || table[entry + VERSION] == version)
        && Arrays.equals(bytes, from, at, bytes, (int) key, (int) key + at - from);
  }

  /** Where the statement that was looked for ends, unless a slash or a quote says otherwise. */
  int end() {
    return end;
  }

  boolean isLookingFor(int from, int to) {
    return from == start && to == end;
  }

  /** Copies the encoding that was found, and returns its size. */
  int copyTo(byte[] code) {
    // The latest copy of the line is the likeliest to be in the processor's cache.
    table[entry + KEY] = (long) hash << Integer.SIZE | start;
    long bits = table[entry + CODE];
    int size = (int) table[entry + SHAPE] >> SIZE_SHIFT & 0xf;
    for (int index = 0; index < size; index++, bits >>= Byte.SIZE) {
      code[index] = (byte) bits;
    }
    return size;
  }

  /** The {@link RegisterCounts} of the instruction that was found. */
  long registers() {
    return table[entry + SHAPE] >>> REGISTERS_SHIFT;
  }

  /** Remembers what the statement that was looked for came to. */
  void put(byte[] code, int size, long registers, long version) {
    if (size > MAX_SIZE || end - start > MAX_LINE) {
      return;
    }
    long bits = 0;
    for (int index = size - 1; index >= 0; index--) {
      bits = bits << Byte.SIZE | (code[index] & 0xff);
    }
    table[entry + KEY] = (long) hash << Integer.SIZE | start;
    table[entry + SHAPE] = registers << REGISTERS_SHIFT | (long) size << SIZE_SHIFT | (end - start);
    table[entry + CODE] = bits;
    table[entry + VERSION] = version;
  }
}
