package dev.wavesmith.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Recent words by a hash of their bytes, so that a keyword is neither copied nor looked up again.
 * Threads may share it: words are immutable, so a race costs at most a second copy.
 */
final class IrWords {
  /** Enough for a module that a compiler wrote. */
  static final int MANY = 2048;

  /** Enough for a fragment. */
  static final int FEW = 16;

  private final @Nullable IrWord[] recent;

  IrWords(int slots) {
    recent = new IrWord[slots];
  }

  IrWord find(byte[] text, int start, int end) {
    int hash = ((text[start] * 31 + text[end - 1]) * 31 + text[(start + end) >>> 1]) * 31;
    int slot =
        (hash + text[Math.min(start + 1, end - 1)] + 97 * (end - start)) & (recent.length - 1);
    IrWord word = recent[slot];
    if (word == null || !spells(word.bytes, text, start, end)) {
      word = new IrWord(Arrays.copyOfRange(text, start, end));
      recent[slot] = word;
    }
    return word;
  }

  private static boolean spells(byte[] word, byte[] text, int start, int end) {
    if (word.length != end - start) {
      return false;
    }
    for (int index = 0; index < word.length; index++) {
      if (word[index] != text[start + index]) {
        return false;
      }
    }
    return true;
  }
}
