package dev.wavesmith.machine.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the one {@link Word} for a run of bytes, so that a repeated name costs no allocation. */
final class WordTable {
  private @Nullable Word[] buckets = new Word[1024];
  private int size;

  Word find(byte[] text, int start, int end, int hash) {
    int length = end - start;
    for (Word word = buckets[index(hash)]; word != null; word = word.nextInBucket) {
      if (word.hash == hash && word.bytes.length == length && matches(word.bytes, text, start)) {
        return word;
      }
    }
    if (++size > buckets.length) {
      grow();
    }
    Word word = new Word(Arrays.copyOfRange(text, start, end), hash);
    insert(word);
    return word;
  }

  private static boolean matches(byte[] word, byte[] text, int start) {
    for (int i = 0; i < word.length; i++) {
      if (word[i] != text[start + i]) {
        return false;
      }
    }
    return true;
  }

  private int index(int hash) {
    return (hash ^ hash >>> 15) & (buckets.length - 1);
  }

  private void insert(Word word) {
    word.nextInBucket = buckets[index(word.hash)];
    buckets[index(word.hash)] = word;
  }

  private void grow() {
    @Nullable Word[] old = buckets;
    buckets = new Word[old.length * 4];
    for (Word first : old) {
      for (Word word = first; word != null; ) {
        Word next = word.nextInBucket;
        insert(word);
        word = next;
      }
    }
  }
}
