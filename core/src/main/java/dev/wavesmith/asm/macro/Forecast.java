package dev.wavesmith.asm.macro;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the lines still to come, so that a runaway is stopped long before it reaches the limit.
 * Only a call or block that has already grown beyond any real program is carried forward: its
 * remaining rounds, and later calls of the same macro from the same body, are taken to be as large.
 */
final class Forecast {
  /** The lines between two forecasts. */
  static final long INTERVAL = 250_000;

  private static final long LARGE = 1_000_000;

  private Forecast() {}

  static double linesToCome(@Nullable Frame innermost, long expandedLines) {
    double toCome = 0;
    for (Frame frame = innermost; frame != null; frame = frame.outer()) {
      long spent = expandedLines - frame.linesBefore();
      if (spent >= LARGE) {
        Repetition repetition = frame.repetition();
        double times = repetition != null ? 1 / repetition.shareStarted() : callsFromHere(frame);
        toCome = (spent + toCome) * times - spent;
      }
    }
    return toCome;
  }

  /** How many statements of a macro's text start as the frame's call does, from that one on. */
  private static int callsFromHere(Frame frame) {
    if (!frame.source().isExpansion()) {
      return 1;
    }
    Lexer lexer = new Lexer(frame.source());
    lexer.rewind(frame.call().start());
    Word name = lexer.word;
    int calls = 0;
    while (lexer.kind != Token.END_OF_FILE) {
      calls += lexer.kind == Token.IDENTIFIER && lexer.word == name ? 1 : 0;
      lexer.skipToEnd();
      lexer.next();
    }
    return Math.max(calls, 1);
  }
}
