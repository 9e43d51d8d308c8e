package dev.wavesmith.disasm.lossless;

import dev.wavesmith.object.elf.Bytes;
import java.util.Arrays;

/**
 * Numbers the distinct instructions of a file, by their bytes. A large file has hundreds of
 * thousands, for which a map of objects would take a quarter of the disassembler's time.
 */
final class Encodings {
  /** The words of all encodings, end to end. */
  private int[] words = new int[256];

  /** By number, where each starts among the words, and then where the last one ends. */
  private int[] starts = new int[256];

  /** Each entry is a hash above a number plus one, or zero. At most half are taken. */
  private long[] table = new long[256];

  private int count;

  int count() {
    return count;
  }

  /** The number of some whole words. If they are new, it is the former {@link #count}. */
  int numberOf(byte[] code, int start, int end) {
    int hash = 0;
    for (int at = start; at < end; at += Integer.BYTES) {
      // Instructions differ in few bits, which a large odd factor spreads.
      hash = (hash + Bytes.word(code, at)) * 0x9e3779b1;
      hash ^= hash >>> 15;
    }
    int slot = hash & (table.length - 1);
    for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
      int number = (int) table[slot] - 1;
      if (table[slot] >> Integer.SIZE == hash && matches(number, code, start, end)) {
        return number;
      }
    }
    add(code, start, end);
    table[slot] = (long) hash << Integer.SIZE | count;
    if (2 * count > table.length) {
      growTable();
    }
    return count - 1;
  }

  /** How many bytes an encoding has. */
  int size(int number) {
    return Integer.BYTES * (starts[number + 1] - starts[number]);
  }

  /** Whether an encoding is just these bytes. */
  boolean matches(int number, byte[] code, int start, int end) {
    boolean isSame = size(number) == end - start;
    for (int word = starts[number], at = start; isSame && at < end; at += Integer.BYTES) {
      isSame = words[word++] == Bytes.word(code, at);
    }
    return isSame;
  }

  private void add(byte[] code, int start, int end) {
    int word = starts[count++];
    if (word + end - start > words.length) {
      words = Arrays.copyOf(words, 2 * words.length);
    }
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
    }
    for (int at = start; at < end; at += Integer.BYTES) {
      words[word++] = Bytes.word(code, at);
    }
    starts[count] = word;
  }

  private void growTable() {
    long[] old = table;
    table = new long[2 * old.length];
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >> Integer.SIZE) & (table.length - 1);
        while (table[slot] != 0) {
          slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = entry;
      }
    }
  }
}
