package dev.wavesmith.disasm.objdump;

import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.TextBuffer;

/**
 * The text of recent instructions of one or two words. Compiled code repeats about half of them.
 */
final class TextCache {
  private static final int INDEX_BITS = 14;
  private static final int LONGEST_TEXT = 62;

  /** An entry is the instruction's size, the text's length, and the text. */
  private static final int ENTRY = LONGEST_TEXT + 2;

  private final long[] encodings = new long[1 << INDEX_BITS];
  private final byte[] entries = new byte[ENTRY << INDEX_BITS];

  /** The words at the last place that was looked up. */
  private long first;

  private long both;

  /** Appends the text of the instruction at {@code at} and returns its size, or returns 0. */
  int append(byte[] code, int at, TextBuffer out) {
    first = Bytes.word(code, at) & 0xffffffffL;
    both = first | ((long) Bytes.word(code, at + Integer.BYTES) << Integer.SIZE);
    int index = indexOf(first);
    if (encodings[index] != first || entries[index * ENTRY] != Integer.BYTES) {
      index = indexOf(both);
      if (encodings[index] != both || entries[index * ENTRY] != Long.BYTES) {
        return 0;
      }
    }
    int entry = index * ENTRY;
    out.append(entries, entry + 2, entry + 2 + entries[entry + 1]);
    return entries[entry];
  }

  /** Keeps the end of {@code text} as that of the instruction that was just not found. */
  void add(int size, TextBuffer text, int start) {
    int length = text.length() - start;
    if (size <= Long.BYTES && length <= LONGEST_TEXT) {
      long encoding = size == Integer.BYTES ? first : both;
      int index = indexOf(encoding);
      encodings[index] = encoding;
      entries[index * ENTRY] = (byte) size;
      entries[index * ENTRY + 1] = (byte) length;
      text.copyEnd(start, entries, index * ENTRY + 2);
    }
  }

  private static int indexOf(long encoding) {
    return (int) ((encoding * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - INDEX_BITS));
  }
}
