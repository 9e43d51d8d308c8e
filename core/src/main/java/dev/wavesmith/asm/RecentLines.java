package dev.wavesmith.asm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The encodings of recent lines of one text. Unrolled code repeats most of its lines, and comparing
 * a line costs a fraction of parsing it. A new line replaces whichever had its place.
 */
final class RecentLines {
  private static final int INDEX_BITS = 16;
  private static final long SPREAD = 0x9e3779b97f4a7c15L;
  private static final long EACH_BYTE = 0x0101010101010101L;

  // The longs of an entry.
  private static final int HASH_AND_START = 0;
  private static final int LENGTH_AND_SIZE = 1;
  private static final int CODE = 2;
  private static final int REGISTERS = 3;
  private static final int ENTRY = 4;

  private final byte[] text;
  private final ByteBuffer words;
  private final long[] table = new long[ENTRY << INDEX_BITS];

  // The line that was looked for last.
  private int start;
  private int end;
  private int hash;
  private int entry;

  /** The text must end in a line break. */
  RecentLines(byte[] text) {
    this.text = text;
    words = ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Whether the rest of the line from this offset is known. */
  boolean find(int from) {
    int at = from;
    long sum = 0;
    long breaks = 0;
    // Eight bytes at a time. A zero byte in `others` sets the top bit of that byte in `breaks`.
    while (breaks == 0 && at <= text.length - Long.BYTES) {
      long bytes = words.getLong(at);
      long others = bytes ^ ('\n' * EACH_BYTE);
      breaks = (others - EACH_BYTE) & ~others & (EACH_BYTE << 7);
      sum = (sum + (bytes & (breaks ^ (breaks - 1)))) * SPREAD;
      sum ^= sum >>> Integer.SIZE;
      at += breaks == 0 ? Long.BYTES : Long.numberOfTrailingZeros(breaks) / Byte.SIZE + 1;
    }
    while (breaks == 0 && text[at++] != '\n') {
      sum++;
    }
    start = from;
    end = at;
    hash = (int) sum;
    entry = (hash >>> (Integer.SIZE - INDEX_BITS)) * ENTRY;
    long key = table[entry + HASH_AND_START];
    return (int) (key >> Integer.SIZE) == hash
        && table[entry + LENGTH_AND_SIZE] >> Byte.SIZE == at - from
        && Arrays.equals(text, from, at, text, (int) key, (int) key + at - from);
  }

  /** The offset after the line break of the line that was looked for. */
  int end() {
    return end;
  }

  /** Copies the encoding that was found, and returns its size. */
  int copyTo(byte[] code) {
    // The latest copy of a line is the likeliest to be in the processor's cache.
    table[entry + HASH_AND_START] = ((long) hash << Integer.SIZE) | start;
    long bits = table[entry + CODE];
    int size = (byte) table[entry + LENGTH_AND_SIZE];
    for (int index = 0; index < size; index++, bits >>= Byte.SIZE) {
      code[index] = (byte) bits;
    }
    return size;
  }

  /** The {@link RegisterCounts} of the line that was found. */
  long registers() {
    return table[entry + REGISTERS];
  }

  /** Remembers what the line that was looked for came to, unless its encoding is unusually long. */
  void put(byte[] code, int size, long registers) {
    if (size > Long.BYTES) {
      return;
    }
    long bits = 0;
    for (int index = size - 1; index >= 0; index--) {
      bits = (bits << Byte.SIZE) | (code[index] & 0xff);
    }
    table[entry + HASH_AND_START] = ((long) hash << Integer.SIZE) | start;
    table[entry + LENGTH_AND_SIZE] = ((long) (end - start) << Byte.SIZE) | size;
    table[entry + CODE] = bits;
    table[entry + REGISTERS] = registers;
  }
}
