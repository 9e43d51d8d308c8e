package dev.wavesmith.asm.instruction;

import static dev.wavesmith.asm.symbolic.OperandReader.ABSENT;

import dev.wavesmith.asm.symbolic.BufferFormatParser;
import dev.wavesmith.asm.symbolic.OperandReader;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.operand.BufferFormat;

/** Reads the two pieces of memory syntax that give more than one operand each. */
final class MemoryOperandParser {
  private static final int ADDRESS_POSITION = 1;
  private static final int SOFFSET_POSITION = 3;

  private final Parser parser;
  private final Lexer lexer;
  private final RegisterParser registers;
  private final SourceParser sources;
  private final InstructionParser owner;

  MemoryOperandParser(
      Parser parser, RegisterParser registers, SourceParser sources, InstructionParser owner) {
    this.parser = parser;
    this.registers = registers;
    this.sources = sources;
    this.owner = owner;
    lexer = parser.lexer;
  }

  /** Returns false, having read nothing, if neither piece is at this position. */
  boolean parse(Format format, int position) {
    if (format == Format.MTBUF && position == SOFFSET_POSITION) {
      parseOffsetAndFormat();
      return true;
    } else if ((format == Format.MIMG || format == Format.BVH)
        && position == ADDRESS_POSITION
        && lexer.kind == Token.LEFT_BRACKET
        && parser.target.has(Feature.IMAGE_DIMENSIONS)) {
      parseAddressList();
      return true;
    }
    return false;
  }

  /** The format of a typed access may stand on either side of its scalar offset. */
  private void parseOffsetAndFormat() {
    OperandReader in = new OperandReader(parser);
    int start = lexer.start;
    long format = BufferFormatParser.tryParseBeforeOffset(in);
    if (lexer.isAtEndOfStatement()) {
      return;
    }
    int offsetStart = lexer.start;
    if (format != ABSENT && BufferFormatParser.tryParseBeforeOffset(in) != ABSENT) {
      throw lexer.error(
          offsetStart, "invalid operand for instruction", "the format is already given");
    } else if (!sources.parse(owner.nextOperand(), 0)) {
      throw lexer.error(lexer.start, "not a valid operand.", "the scalar offset is missing");
    }
    lexer.accept(Token.COMMA);
    format = BufferFormatParser.tryParseAfterOffset(in, format);
    owner
        .nextOperand()
        .setNamed(Syntax.FORMAT, format == ABSENT ? BufferFormat.DEFAULT : format, start);
  }

  /** Reads {@code [v4, v9, v[2:3]]}. The brackets count as operands, unless they hold just one. */
  private void parseAddressList() {
    int open = lexer.start;
    lexer.next();
    int firstStart = lexer.start;
    int first = parseListedRegister();
    if (lexer.accept(Token.RIGHT_BRACKET)) {
      owner.nextOperand().set(ParsedOperand.REGISTER, first, firstStart);
      return;
    }
    owner.nextOperand().setNamed(Syntax.LIST_START, 1, open);
    owner.nextOperand().set(ParsedOperand.REGISTER, first, firstStart);
    while (lexer.kind != Token.RIGHT_BRACKET) {
      lexer.expect(Token.COMMA, "expected a comma or a closing square bracket");
      int start = lexer.start;
      owner.nextOperand().set(ParsedOperand.REGISTER, parseListedRegister(), start);
    }
    owner.nextOperand().setNamed(Syntax.LIST_END, 1, lexer.start);
    lexer.next();
  }

  private int parseListedRegister() {
    if (!registers.isAtRegister()) {
      throw lexer.error(lexer.start, "expected a register", "an address list holds only VGPRs");
    }
    return registers.parse();
  }
}
