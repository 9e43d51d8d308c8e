package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.ImageSizes;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds and encodes the runs of plain instructions in pieces of a text, for one thread. It knows no
 * symbol, so whatever it can encode without a word of complaint means the same wherever it stands.
 */
final class PlainRuns {
  /**
   * The bytes from {@code start} up to {@code end}, whole statements, and their encoding.
   *
   * @param statements if the reader keeps a provenance, the start of each and its offset in the
   *     code
   */
  @SuppressWarnings("ArrayRecordComponent") // Runs are never compared.
  record Run(int start, int end, byte[] code, long registers, int[] statements) {}

  /** This many failures show a file that leans on its symbols or macros. */
  private static final int MAX_FAILURES = 100;

  private final Parser parser;
  private final Lexer lexer;
  private final InstructionStatement instructions;
  private final LineShapes recent;
  private int failures;

  // The run so far, which is empty while it has no code.
  private final TextBuffer code = new TextBuffer();
  private int runStart;
  private long registers;
  private final boolean listsStatements;
  private int[] statements = {};
  private int listed;

  PlainRuns(Parser reader, Source source) {
    Diagnostics diagnostics = new Diagnostics();
    Output unused = new ObjectOutput(reader.target, reader.limits, reader.strictness, diagnostics);
    parser =
        new Parser(source, unused, reader.dialect, reader.limits, reader.strictness, diagnostics);
    lexer = parser.lexer;
    listsStatements = reader.provenance != null;
    instructions = new InstructionStatement(parser);
    recent = new LineShapes(lexer.bytes(), reader.target);
  }

  boolean hasGivenUp() {
    return failures >= MAX_FAILURES;
  }

  /** The runs among the lines that start from {@code from} up to {@code limit}. */
  List<Run> between(int from, int limit) {
    List<Run> found = new ArrayList<>();
    int at = from == 0 ? 0 : lexer.source().lineEnd(from - 1);
    while (at < limit && !hasGivenUp()) {
      at = readStatement(at, found);
    }
    endRun(at, found);
    return found;
  }

  /**
   * Adds the statement at an offset to the run, or ends the run before it. Returns where it ends.
   */
  private int readStatement(int from, List<Run> found) {
    byte[] text = lexer.bytes();
    int start = from;
    while (text[start] == '\t' || text[start] == ' ') {
      start++;
    }
    if (recent.encode(start, instructions.code)) {
      add(start, recent.size, recent.named);
      return recent.end();
    }
    // Directives and local labels are the reader's, as is a # comment, which it may warn about.
    if (text[start] == '.' || text[start] == '#') {
      return leaveLine(from, found);
    }
    lexer.rewind(start);
    if (lexer.start != start) {
      return leaveLine(from, found);
    } else if (lexer.kind == Token.END_OF_STATEMENT) {
      return lexer.end;
    } else if (!readPlain()) {
      return leaveLine(from, found);
    }

    if (lexer.end == recent.end()) {
      recent.put(instructions);
    }
    add(start, instructions.size, instructions.withRegisters(0));
    return lexer.end;
  }

  /** The next line may lie in a string or a comment, but then the reader never arrives there. */
  private int leaveLine(int from, List<Run> found) {
    endRun(from, found);
    return recent.end();
  }

  private boolean readPlain() {
    Word name = lexer.word;
    int start = lexer.start;
    if (lexer.kind != Token.IDENTIFIER || isBeforeLocalLabel()) {
      return false;
    }
    lexer.next();
    if (lexer.kind == Token.COLON || lexer.kind == Token.EQUAL) {
      return false;
    }
    int diagnostics = parser.diagnostics.count();
    try {
      Form form = instructions.encode(name, start).form();
      if (PinnedLabels.mayPin(form) || (listsStatements && ImageSizes.hidesAddressSize(form))) {
        return false; // The reader notes what the bytes do not say.
      }
    } catch (InputError notPlain) {
      failures++;
      return false;
    }
    return !parser.expressions.hasReadUnresolved() && parser.diagnostics.count() == diagnostics;
  }

  private boolean isBeforeLocalLabel() {
    byte[] text = lexer.bytes();
    return text[lexer.end] == ' ' && text[lexer.end + 1] == '.';
  }

  private void add(int start, int size, long named) {
    if (code.length() == 0) {
      runStart = start;
      registers = 0;
    }
    if (listsStatements) {
      statements =
          listed < statements.length ? statements : Arrays.copyOf(statements, 2 * listed + 2);
      statements[listed++] = start;
      statements[listed++] = code.length();
    }
    code.append(instructions.code, 0, size);
    registers = RegisterCounts.covering(registers, named);
  }

  private void endRun(int end, List<Run> found) {
    if (code.length() > 0) {
      found.add(
          new Run(runStart, end, code.toBytes(), registers, Arrays.copyOf(statements, listed)));
      listed = 0;
      code.truncate(0);
    }
  }
}
