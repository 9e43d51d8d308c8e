package dev.wavesmith.asm.syntax;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers expressions by their spelling, since macros and repeat blocks make the parser read the
 * same few over and over. A spelling runs from the expression's start to the next delimiter, so it
 * holds all that the parser looked at. Each has one slot, where a later spelling may replace it.
 */
final class Formulas {
  private static final int SLOTS = 1 << 10;

  /** A shorter spelling is a lone name or number, or as quick to read as one. */
  private static final int SHORTEST = 3;

  private static final int LONGEST = 256;
  private static final boolean[] IS_DELIMITER = new boolean[256];

  static {
    for (char delimiter : ",:];\r\n".toCharArray()) {
      IS_DELIMITER[delimiter] = true;
    }
  }

  private final Lexer lexer;
  private final int[] hashes = new int[SLOTS];
  private final @Nullable Entry[] entries = new Entry[SLOTS];

  // The spelling that recall() last looked for. Its end is past the delimiter.
  private int start;
  private int end;
  private int slot;
  private boolean isWorthKeeping;

  /** A formula, and how many bytes of its spelling the expression takes. */
  private static final class Entry {
    final byte[] spelling;
    final int length;
    final Formula formula;

    Entry(byte[] spelling, int length, Formula formula) {
      this.spelling = spelling;
      this.length = length;
      this.formula = formula;
    }
  }

  Formulas(Lexer lexer) {
    this.lexer = lexer;
  }

  /** Evaluates and passes the expression at the lexer, if it is known and has a value. */
  @Nullable Formula recall() {
    isWorthKeeping = false;
    byte[] text = lexer.bytes();
    int from = lexer.start;
    int limit = Math.min(from + LONGEST, text.length);
    int hash = 0;
    int at = from;
    for (; at < limit && !IS_DELIMITER[text[at] & 0xff]; at++) {
      hash = 31 * hash + text[at];
    }
    if (at == limit || at - from < SHORTEST) {
      return null;
    }
    start = from;
    end = at + 1;
    slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
    Entry entry = entries[slot];
    if (entry == null
        || !Arrays.equals(entry.spelling, 0, entry.spelling.length, text, from, end)) {
      // Most spellings come only once, so one is kept when it is seen again.
      isWorthKeeping = hashes[slot] == hash;
      hashes[slot] = hash;
      return null;
    }
    if (!entry.formula.evaluate()) {
      return null;
    }
    lexer.rewind(from + entry.length);
    return entry.formula;
  }

  /** Whether the expression that {@link #recall} did not know should be passed to {@link #keep}. */
  boolean isWorthKeeping() {
    return isWorthKeeping;
  }

  /** Keeps the formula of the expression that the lexer has just passed. */
  void keep(Formula formula) {
    if (lexer.start < end) {
      byte[] spelling = Arrays.copyOfRange(lexer.bytes(), start, end);
      entries[slot] = new Entry(spelling, lexer.previousEnd - start, formula);
    }
  }
}
