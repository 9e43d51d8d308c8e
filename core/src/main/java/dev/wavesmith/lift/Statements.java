package dev.wavesmith.lift;

import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;

/** Finds the extent of a statement of assembly. */
final class Statements {
  private Statements() {}

  /** The statement at {@code start}, up to its line's end or the comment that runs to there. */
  static Span span(Source source, int start) {
    byte[] text = source.text();
    int lineEnd = source.lineEnd(start);
    int end = start;
    for (int at = start; at < lineEnd && text[at] != ';'; at++) {
      byte next = at + 1 < lineEnd ? text[at + 1] : 0;
      if (text[at] == '/' && next == '/') {
        break;
      } else if (text[at] == '/' && next == '*') {
        at = endOfComment(text, at + 2, lineEnd);
      } else if (text[at] == '"' || text[at] == '\'') {
        at = endOfQuote(text, at, lineEnd);
        end = at + 1;
      } else if (text[at] != ' ' && text[at] != '\t') {
        end = at + 1;
      }
    }
    return source.span(start, end);
  }

  private static int endOfComment(byte[] text, int from, int limit) {
    int at = from + 1;
    while (at < limit && !(text[at - 1] == '*' && text[at] == '/')) {
      at++;
    }
    return at;
  }

  private static int endOfQuote(byte[] text, int open, int limit) {
    int at = open + 1;
    while (at < limit && text[at] != text[open]) {
      at += text[at] == '\\' ? 2 : 1;
    }
    return Math.min(at, limit - 1);
  }
}
