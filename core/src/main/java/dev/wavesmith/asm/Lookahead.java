package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the plain instructions of a large file on a second thread, from the end backwards, until
 * it meets the statement reader coming from the start.
 *
 * <p>This thread knows no symbol, so whatever it can encode without a word of complaint means the
 * same wherever it stands. The reader takes such a run of lines if it arrives at the run's first
 * byte as the start of a statement, and never waits for one: the result is the same either way.
 */
final class Lookahead implements Runnable {
  /** The bytes from {@code start} up to {@code end}, whole statements, and their encoding. */
  @SuppressWarnings("ArrayRecordComponent") // Runs are never compared.
  record Run(int start, int end, byte[] code, long registers) {}

  /** A shorter text is done before a second thread would pay for itself. */
  static final int MIN_TEXT = 1 << 20;

  private static final int PIECE = 1 << 17;

  /** This many failures show a file that leans on its symbols or macros. */
  private static final int MAX_FAILURES = 100;

  private final Parser reader;
  private final Source source;
  private final AtomicReferenceArray<List<Run>> pieces;

  /** The piece that the reader is in. */
  private volatile int reached;

  // The reader's own: the runs of its piece, and the first that it has not passed.
  private List<Run> runs = List.of();
  private int piece;
  private int next;

  // The second thread's own.
  private final TextBuffer code = new TextBuffer();
  private int failures;

  Lookahead(Parser reader) {
    this.reader = reader;
    this.source = reader.lexer.source();
    this.pieces = new AtomicReferenceArray<>(source.length() / PIECE + 1);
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

  /** The run that starts at the current token, if one is ready. */
  @Nullable Run runAt(Lexer lexer) {
    if (lexer.source() != source) {
      return null;
    }
    if (lexer.start / PIECE != piece) {
      piece = lexer.start / PIECE;
      reached = piece;
      runs = Objects.requireNonNullElse(pieces.get(piece), List.of());
      next = 0;
    }
    for (; next < runs.size(); next++) {
      Run run = runs.get(next);
      if (run.start >= lexer.start) {
        return run.start == lexer.start ? run : null;
      }
    }
    return null;
  }

  @Override
  public void run() {
    Diagnostics diagnostics = new Diagnostics();
    Output unused = new ObjectOutput(reader.target, reader.limits, reader.strictness, diagnostics);
    Parser parser =
        new Parser(source, unused, reader.dialect, reader.limits, reader.strictness, diagnostics);
    InstructionStatement instructions = new InstructionStatement(parser);
    for (int index = pieces.length() - 1; index > reached && failures < MAX_FAILURES; index--) {
      int end = (int) Math.min(source.length(), (index + 1L) * PIECE);
      List<Run> found = new ArrayList<>();
      parser.lexer.rewind(source.lineEnd(index * PIECE - 1));
      while (parser.lexer.start < end && failures < MAX_FAILURES) {
        readRun(parser, instructions, end, found);
      }
      pieces.set(index, found);
    }
  }

  /**
   * Reads plain instructions up to {@code limit}, and passes the other statement that ends them.
   */
  private void readRun(
      Parser parser, InstructionStatement instructions, int limit, List<Run> found) {
    Lexer lexer = parser.lexer;
    int start = lexer.start;
    int end = start;
    long registers = 0;
    code.truncate(0);
    while (lexer.start < limit) {
      if (!readPlain(parser, instructions)) {
        lexer.skipToEnd();
        lexer.next();
        break;
      }
      code.append(instructions.code, 0, instructions.size);
      registers = instructions.withRegisters(registers);
      // A line that starts with # may call for a warning, which is the reader's to give.
      while (lexer.kind == Token.END_OF_STATEMENT && lexer.bytes()[lexer.start] != '#') {
        end = lexer.end;
        lexer.next();
      }
    }
    if (end > start) {
      found.add(new Run(start, end, code.toBytes(), registers));
    }
  }

  private boolean readPlain(Parser parser, InstructionStatement instructions) {
    Lexer lexer = parser.lexer;
    Word name = lexer.word;
    int start = lexer.start;
    if (lexer.kind != Token.IDENTIFIER || name.startsWithDot()) {
      return false;
    }
    lexer.next();
    if (lexer.kind == Token.COLON || lexer.kind == Token.EQUAL) {
      return false;
    }
    int diagnostics = parser.diagnostics.count();
    try {
      instructions.encode(name, start);
    } catch (InputError notPlain) {
      failures++;
      return false;
    }
    return !parser.expressions.hasReadUnresolved() && parser.diagnostics.count() == diagnostics;
  }
}
