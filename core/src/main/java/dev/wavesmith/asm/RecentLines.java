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
  private static final int BATCH = 16;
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

  // The lines that are hashed and not yet looked for. Each ends where the next one starts.
  private final int[] batchOffsets = new int[BATCH + 1];
  private final int[] batchHashes = new int[BATCH + 1];
  private int batchSize;
  private int nextInBatch;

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
    if (nextInBatch == batchSize || batchOffsets[nextInBatch] != from) {
      hashBatch(from);
    }
    start = from;
    hash = batchHashes[nextInBatch++];
    end = batchOffsets[nextInBatch];
    entry = entryOf(hash);
    long key = table[entry + HASH_AND_START];
    return (int) (key >> Integer.SIZE) == hash
        && table[entry + LENGTH_AND_SIZE] >> Byte.SIZE == end - from
        && Arrays.equals(text, from, end, text, (int) key, (int) key + end - from);
  }

  private static int entryOf(int hash) {
    return (hash >>> (Integer.SIZE - INDEX_BITS)) * ENTRY;
  }

  /**
   * Hashes the next lines and reads their entries together, so that the waits for memory overlap.
   */
  private void hashBatch(int from) {
    nextInBatch = 0;
    batchOffsets[0] = from;
    for (batchSize = 0; batchSize < BATCH && batchOffsets[batchSize] < text.length; batchSize++) {
      hashLine(batchSize);
    }
    long read = 0;
    for (int line = 0; line < batchSize; line++) {
      read += table[entryOf(batchHashes[line])];
    }
    // Stored only so that the reads stay.
    batchHashes[BATCH] = (int) read;
  }

  private void hashLine(int line) {
    int at = batchOffsets[line];
    long sum = 0;
    long breaks = 0;
    // Eight bytes at a time. A zero byte in `others` sets the top bit of that byte in `breaks`.
    while (breaks == 0 && at <= text.length - Long.BYTES) {
      long bytes = words.getLong(at);
      long others = bytes ^ ('\n' * EACH_BYTE);
      breaks = (others - EACH_BYTE) & ~others & (EACH_BYTE << 7);
      sum = (sum + (bytes & (breaks ^ (breaks - 1)))) * SPREAD;
      sum ^= sum >>> Integer.SIZE;
      // The product counts the bytes up to and including the first break, or all eight.
      at += (int) ((((breaks ^ (breaks - 1)) & EACH_BYTE) * EACH_BYTE) >>> 56);
    }
    while (breaks == 0 && text[at++] != '\n') {
      sum++;
    }
    batchHashes[line] = (int) sum;
    batchOffsets[line + 1] = at;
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
