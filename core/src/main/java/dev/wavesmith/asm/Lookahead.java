package dev.wavesmith.asm;

import dev.wavesmith.asm.PlainRuns.Run;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.source.Source;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the plain instructions of a large file ahead of the statement reader, piece by piece. A
 * second thread works from the end backwards, and the reader does the pieces that it reaches first.
 *
 * <p>The reader takes a run of lines if it arrives at the run's first byte as the start of a
 * statement, and never waits for one: the result is the same either way.
 */
final class Lookahead implements Runnable {
  /** A shorter text is done before a second thread would pay for itself. */
  static final int MIN_TEXT = 1 << 20;

  private static final int PIECE = 1 << 17;

  private final Parser reader;
  private final Source source;
  private final AtomicReferenceArray<List<Run>> pieces;

  /** The piece that the reader is in. */
  private volatile int reached;

  // The reader's own: the runs of its piece, and the first that it has not passed.
  private final PlainRuns own;
  private List<Run> runs = List.of();
  private int piece = -1;
  private int next;

  private Lookahead(Parser reader) {
    this.reader = reader;
    this.source = reader.lexer.source();
    this.pieces = new AtomicReferenceArray<>(source.length() / PIECE + 1);
    this.own = new PlainRuns(reader, source);
  }

  /** Starts looking ahead in the file that {@code reader} is at, if that can gain anything. */
  static @Nullable Lookahead startFor(Parser reader) {
    if (!(reader.output instanceof ObjectOutput) || reader.lexer.source().length() < MIN_TEXT) {
      return null;
    }
    Lookahead lookahead = new Lookahead(reader);
    // The task keeps a failure to itself: the reader meets it too if the line matters.
    Thread thread = new Thread(new FutureTask<>(lookahead, true), "wavesmith-lookahead");
    thread.setDaemon(true);
    thread.start();
    return lookahead;
  }

  void stop() {
    reached = Integer.MAX_VALUE;
  }

  /** The run that starts at the current token, if there is one. */
  @Nullable Run runAt(Lexer lexer) {
    if (lexer.source() != source) {
      return null;
    }
    if (lexer.start / PIECE != piece) {
      piece = lexer.start / PIECE;
      reached = piece;
      List<Run> ready = pieces.get(piece);
      runs = ready != null ? ready : encode(own, piece);
      next = 0;
    }
    for (; next < runs.size(); next++) {
      Run run = runs.get(next);
      if (run.start() >= lexer.start) {
        return run.start() == lexer.start ? run : null;
      }
    }
    return null;
  }

  @Override
  public void run() {
    PlainRuns finder = new PlainRuns(reader, source);
    for (int index = pieces.length() - 1; index > reached && !finder.hasGivenUp(); index--) {
      pieces.set(index, encode(finder, index));
    }
  }

  private List<Run> encode(PlainRuns finder, int index) {
    return finder.between(index * PIECE, (int) Math.min(source.length(), (index + 1L) * PIECE));
  }
}
