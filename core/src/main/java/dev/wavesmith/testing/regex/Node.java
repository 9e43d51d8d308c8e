package dev.wavesmith.testing.regex;

import java.util.BitSet;
import java.util.List;

/** A parsed regular expression. */
sealed interface Node {
  int UNBOUNDED = Integer.MAX_VALUE;

  /** One byte out of a set. */
  record OneOf(BitSet bytes) implements Node {}

  record Concatenation(List<Node> parts) implements Node {}

  record Alternation(List<Node> choices) implements Node {}

  record Repetition(Node body, int min, int max) implements Node {}

  /** A parenthesized part, numbered from 1 by its opening parenthesis. */
  record Group(int number, Node body) implements Node {}

  record BackReference(int group) implements Node {}

  /** A condition on a position. The edges of the searched range count as edges of a line. */
  enum Anchor implements Node {
    LINE_START,
    LINE_END,
    WORD_START,
    WORD_END;

    boolean holds(byte[] text, int from, int to, int position) {
      int before = position == from ? '\n' : text[position - 1];
      int after = position == to ? '\n' : text[position];
      return switch (this) {
        case LINE_START -> before == '\n';
        case LINE_END -> after == '\n';
        case WORD_START -> !isWord(before) && isWord(after);
        case WORD_END -> isWord(before) && !isWord(after);
      };
    }

    private static boolean isWord(int character) {
      return character == '_' || (character > 0 && Character.isLetterOrDigit(character));
    }
  }
}
