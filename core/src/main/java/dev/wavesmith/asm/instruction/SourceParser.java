package dev.wavesmith.asm.instruction;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Allowance;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.mc.Expr;

/**
 * Reads a register or a constant, with the modifiers around it: {@code -|v1|}, {@code sext(v1)},
 * {@code lit(1)}.
 */
final class SourceParser {
  private static final String CLOSE = "expected closing parentheses";

  private final Parser parser;
  private final Lexer lexer;
  private final RegisterParser registers;

  SourceParser(Parser parser, RegisterParser registers) {
    this.parser = parser;
    this.registers = registers;
    lexer = parser.lexer;
  }

  /**
   * Returns false, having read nothing, if what stands here is no source.
   *
   * @param allowances the {@link Allowance} bits of all the slots that it could be for
   */
  boolean parse(ParsedOperand operand, int allowances) {
    if ((allowances & Allowance.SEXT.bit) != 0 && lexer.accept("sext")) {
      lexer.expect(Token.LEFT_PAREN, "expected left paren after sext");
      parseInner(operand, false);
      lexer.expect(Token.RIGHT_PAREN, CLOSE);
      modify(operand, SourceModifier.SEXT);
      return true;
    } else if ((allowances & Allowance.NEG_ABS.bit) != 0) {
      rejectMissingLiteral64(lexer.start);
      if (isAtNegOrAbs()) {
        parseNegAbs(operand);
        return true;
      }
    }
    return parsePlain(operand, false);
  }

  /** As {@link #parse}, where there is no literal, so that {@code lit} is a name like any other. */
  boolean parseWithoutLit(ParsedOperand operand) {
    if (lexer.is("lit") || lexer.is("lit64")) {
      parseConstant(operand, false);
      return true;
    }
    return parsePlain(operand, false);
  }

  /** LLVM refuses this only where an operand could have neg or abs. */
  private void rejectMissingLiteral64(int start) {
    if (lexer.is("lit64") && !parser.target.has(Feature.LITERALS_64_BIT)) {
      throw lexer.error(start, "lit64 is not supported on this GPU");
    }
  }

  private boolean isAtNegOrAbs() {
    if (lexer.kind != Token.MINUS) {
      return lexer.kind == Token.PIPE || lexer.is("neg") || lexer.is("abs");
    } else if (lexer.peek() == Token.MINUS) {
      throw lexer.error(
          lexer.start,
          "invalid syntax, expected 'neg' modifier",
          "write neg(-x) to negate a negative constant");
    }
    // Before a number, a minus is a sign: -1 is not neg(1).
    int start = lexer.start;
    lexer.next();
    boolean negates = registers.isAtRegister() || lexer.kind == Token.PIPE || lexer.is("abs");
    lexer.rewind(start);
    return negates;
  }

  private void parseNegAbs(ParsedOperand operand) {
    boolean minus = lexer.accept(Token.MINUS);
    int start = lexer.start;
    boolean neg = acceptCall("neg");
    boolean abs = acceptCall("abs");
    rejectMissingLiteral64(start);
    if (abs && lexer.kind == Token.PIPE) {
      throw lexer.error("expected register or immediate");
    }
    boolean bars = lexer.accept(Token.PIPE);
    parseInner(operand, bars);
    if (bars) {
      lexer.expect(Token.PIPE, "expected vertical bar");
      if (parser.strictness.copiesFaults()) {
        operand.constantKind = Instruction.CONSTANT; // In LLVM, the bars undo lit().
      }
    }
    if (abs) {
      lexer.expect(Token.RIGHT_PAREN, CLOSE);
    }
    if (neg) {
      lexer.expect(Token.RIGHT_PAREN, CLOSE);
    }
    modify(
        operand, (minus || neg ? SourceModifier.NEG : 0) | (abs || bars ? SourceModifier.ABS : 0));
  }

  private boolean acceptCall(String name) {
    boolean found = lexer.accept(name);
    if (found) {
      lexer.expect(Token.LEFT_PAREN, "expected left paren after " + name);
    }
    return found;
  }

  private void modify(ParsedOperand operand, int modifiers) {
    if (operand.kind == ParsedOperand.EXPRESSION) {
      throw lexer.error(operand.start, "expected an absolute expression");
    }
    operand.modifiers = modifiers;
    operand.plainShape = 0;
  }

  private void parseInner(ParsedOperand operand, boolean betweenBars) {
    if (!parsePlain(operand, betweenBars)) {
      throw lexer.error("failed parsing operand.");
    }
  }

  private boolean parsePlain(ParsedOperand operand, boolean betweenBars) {
    int start = lexer.start;
    if (registers.isAtRegister()) {
      operand.set(ParsedOperand.REGISTER, registers.parse(), start);
    } else if (lexer.kind != Token.INTEGER && isAtModifier()) {
      return false;
    } else if (lexer.is("lit") || lexer.is("lit64")) {
      parseForcedLiteral(operand, betweenBars);
    } else {
      parseConstant(operand, betweenBars);
    }
    return true;
  }

  /**
   * Whether a modifier stands here that the operand does not take. It must not be read as an
   * expression.
   */
  private boolean isAtModifier() {
    if (lexer.kind != Token.MINUS) {
      return isAtSourceModifier()
          || (lexer.kind == Token.IDENTIFIER && lexer.peek() == Token.COLON);
    }
    int start = lexer.start;
    lexer.next();
    boolean negates = registers.isAtRegister() || isAtSourceModifier();
    lexer.rewind(start);
    return negates;
  }

  private boolean isAtSourceModifier() {
    return lexer.kind == Token.PIPE
        || ((lexer.is("abs") || lexer.is("neg") || lexer.is("sext"))
            && lexer.peek() == Token.LEFT_PAREN);
  }

  private void parseForcedLiteral(ParsedOperand operand, boolean betweenBars) {
    int start = lexer.start;
    boolean wide = lexer.is("lit64");
    lexer.next();
    lexer.expect(Token.LEFT_PAREN, "expected left paren after lit");
    if (wide && !parser.target.has(Feature.LITERALS_64_BIT)) {
      parser.reportPitfall(start, "this GPU has no 64-bit literals", "use lit()");
    }
    if (registers.isAtRegister()) {
      throw lexer.error("expected immediate with lit modifier");
    }
    parseConstant(operand, betweenBars);
    lexer.expect(
        Token.RIGHT_PAREN, lexer.kind == Token.LEFT_PAREN ? "not a valid operand." : CLOSE);
    operand.constantKind = wide ? Instruction.LITERAL64 : Instruction.LITERAL;
  }

  private void parseConstant(ParsedOperand operand, boolean betweenBars) {
    int start = lexer.start;
    boolean negative =
        lexer.kind == Token.MINUS && lexer.peek() == Token.REAL && lexer.accept(Token.MINUS);
    if (lexer.kind == Token.REAL) {
      operand.set(
          ParsedOperand.REAL,
          Double.doubleToRawLongBits(negative ? -lexer.real : lexer.real),
          start);
      lexer.next();
      return;
    }
    // A whole expression would take the closing bar for an operator.
    Expr expression = betweenBars ? parser.expressions.parsePrimary() : parser.expressions.parse();
    if (expression == null) {
      operand.set(ParsedOperand.INTEGER, parser.expressions.constant(), start);
    } else {
      operand.setExpression(expression, start);
    }
  }
}
