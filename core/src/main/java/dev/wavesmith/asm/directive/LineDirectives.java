package dev.wavesmith.asm.directive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Strings;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.mc.dwarf.LineTable;
import dev.wavesmith.source.TextBuffer;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** {@code .file} and {@code .loc}, which say where in a compiler's input the code came from. */
public final class LineDirectives {
  private final Parser parser;
  private final Lexer lexer;
  private final LineTable table = new LineTable();
  private LineTable.@Nullable Position pending;
  private boolean isStatement = true;
  private boolean warnedOfChecksums;

  public LineDirectives(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
  }

  /** Gives the last {@code .loc} its address, if it has none yet. Code or data comes next. */
  public void place() {
    if (pending != null) {
      table.addRow(parser.output, pending);
      pending = null;
    }
  }

  public void parseFile(int start) {
    if (lexer.kind != Token.INTEGER) {
      // A name without a number makes nothing on this target.
      Strings.parse(lexer);
      lexer.expectEnd();
      return;
    }
    int number = (int) parseNumber("file number", ".file");
    String first = Strings.parseText(lexer);
    String second = lexer.kind == Token.STRING ? Strings.parseText(lexer) : null;
    BigInteger md5 = lexer.accept("md5") ? DataDirectives.parseWideInteger(lexer) : null;
    String text = lexer.accept("source") ? Strings.parseText(lexer) : null;
    lexer.expect(Token.END_OF_STATEMENT, "unexpected token in '.file' directive");
    if (table.file(number) != null) {
      throw lexer.error(start, "file number already allocated");
    }
    LineTable.File file =
        table.add(
            number,
            new LineTable.File(
                second == null ? "" : first, second == null ? first : second, md5, text));
    if (parser.output instanceof TextOutput listing) {
      print(number, file, listing);
    }
    if (table.mixesChecksums() && !warnedOfChecksums) {
      warnedOfChecksums = true;
      parser.warn(start, "inconsistent use of MD5 checksums");
    }
  }

  private static void print(int number, LineTable.File file, TextOutput listing) {
    TextBuffer out = listing.buffer().append("\t.file\t").decimal(number);
    if (!file.directory().isEmpty()) {
      TextOutput.quote(file.directory().getBytes(UTF_8), out.append(' '));
    }
    TextOutput.quote(file.name().getBytes(UTF_8), out.append(' '));
    if (file.md5() != null) {
      out.append(" md5 0x").hex(file.md5().shiftRight(Long.SIZE).longValue(), 16);
      out.hex(file.md5().longValue(), 16);
    }
    if (file.text() != null) {
      TextOutput.quote(file.text().getBytes(UTF_8), out.append(" source "));
    }
    listing.endLine();
  }

  private long parseNumber(String what, String directive) {
    long value = lexer.value;
    if (lexer.kind == Token.INTEGER && (value < 0 || value > Integer.MAX_VALUE)) {
      throw lexer.error(what + " out of range in '" + directive + "' directive");
    }
    lexer.expect(Token.INTEGER, "expected integer");
    return value;
  }

  public void parsePosition() {
    int start = lexer.start;
    int file = (int) parseNumber("file number", ".loc");
    if (table.file(file) == null) {
      throw lexer.error(
          start,
          (file == 0 ? "file number less than one" : "unassigned file number")
              + " in '.loc' directive");
    }
    long line = lexer.kind == Token.INTEGER ? parseNumber("line number", ".loc") : 0;
    long column = lexer.kind == Token.INTEGER ? parseNumber("column position", ".loc") : 0;
    LineTable.Position position = parseOptions(file, line, column);
    if (parser.output instanceof TextOutput listing) {
      print(position, listing);
    } else {
      place();
      pending = position;
    }
    isStatement = position.isStatement();
  }

  private LineTable.Position parseOptions(int file, long line, long column) {
    boolean statement = isStatement;
    boolean block = false;
    boolean prologue = false;
    boolean epilogue = false;
    long isa = 0;
    long discriminator = 0;
    while (!lexer.accept(Token.END_OF_STATEMENT)) {
      int start = lexer.start;
      switch (parser.parseName("unexpected token in '.loc' directive").text()) {
        case "basic_block" -> block = true;
        case "prologue_end" -> prologue = true;
        case "epilogue_begin" -> epilogue = true;
        case "is_stmt" -> statement = parseUpTo(1, "is_stmt value not 0 or 1") == 1;
        case "isa" -> isa = parseUpTo(Integer.MAX_VALUE, "isa number less than zero");
        case "discriminator" -> discriminator = parser.expressions.parseAbsolute() & 0xffffffffL;
        default -> throw lexer.error(start, "unknown sub-directive in '.loc' directive");
      }
    }
    return new LineTable.Position(
        file, line, column, statement, block, prologue, epilogue, isa, discriminator);
  }

  private long parseUpTo(long most, String message) {
    int start = lexer.start;
    long value = parser.expressions.parseAbsolute();
    if (value < 0 || value > most) {
      throw lexer.error(start, message);
    }
    return value;
  }

  private void print(LineTable.Position at, TextOutput listing) {
    listing.comment(":" + at.line() + ":" + at.column());
    listing.line(
        ("\t.loc\t" + at.file() + " " + at.line() + " " + at.column())
            + (at.startsBlock() ? " basic_block" : "")
            + (at.endsPrologue() ? " prologue_end" : "")
            + (at.startsEpilogue() ? " epilogue_begin" : "")
            + (at.isStatement() == isStatement
                ? ""
                : at.isStatement() ? " is_stmt 1" : " is_stmt 0")
            + (at.isa() == 0 ? "" : " isa " + at.isa())
            + (at.discriminator() == 0 ? "" : " discriminator " + at.discriminator()));
  }

  /** Writes the table at the end of the input. */
  public void finish() {
    int missing = table.firstMissingNumber();
    if (missing != 0) {
      parser.report(lexer.start, "unassigned file number: " + missing + " for .file directives");
    } else if (parser.output instanceof ObjectOutput object) {
      object.layOut();
      table.write(object);
    }
  }
}
