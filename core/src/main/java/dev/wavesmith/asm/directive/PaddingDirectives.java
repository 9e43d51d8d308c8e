package dev.wavesmith.asm.directive;

import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.ExpressionParser;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.source.Span;

/** The directives that reserve space or align. */
public final class PaddingDirectives {
  private final Parser parser;
  private final Lexer lexer;
  private final ExpressionParser expressions;
  private final Output output;

  public PaddingDirectives(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.expressions = parser.expressions;
    this.output = parser.output;
  }

  public void parse(Directive directive) {
    switch (directive) {
      case ZERO, SPACE, SKIP, ORG -> space(directive == Directive.ORG);
      case FILL -> fill();
      case ALIGN, BALIGN -> align(false, 1);
      case BALIGNW -> align(false, 2);
      case BALIGNL -> align(false, 4);
      case P2ALIGNW -> align(true, 2);
      case P2ALIGNL -> align(true, 4);
      case PREFALIGN -> alignToSize();
      default -> align(true, 1);
    }
  }

  private void space(boolean upToOffset) {
    Span span = lexer.at(lexer.start);
    Expr amount = expressions.parseExpr();
    int value = lexer.accept(Token.COMMA) ? (int) parseFilling(1) : 0;
    lexer.expectEnd();
    if (upToOffset) {
      output.origin(amount, value, span);
    } else {
      output.space(amount, value, span);
    }
  }

  private long parseFilling(int size) {
    int start = lexer.start;
    long value = expressions.parseAbsolute();
    checkFilling(value, size, start);
    return value;
  }

  private void checkFilling(long value, int size, int start) {
    if (!ObjectOutput.fits(value, size)) {
      parser.reportPitfall(start, value + " does not fit in " + 8 * size + " bits", null);
    }
  }

  /** Refuses what LLVM warns of and then drops. */
  private void reportLoss(int start, String warning, String error) {
    if (parser.strictness.copiesFaults()) {
      parser.warn(start, warning);
    } else {
      parser.report(start, error);
    }
  }

  private void fill() {
    Span span = lexer.at(lexer.start);
    Expr count = expressions.parseExpr();
    boolean sized = lexer.accept(Token.COMMA);
    int sizeStart = lexer.start;
    long size = sized ? expressions.parseAbsolute() : 1;
    boolean valued = sized && lexer.accept(Token.COMMA);
    int valueStart = lexer.start;
    long value = valued ? expressions.parseAbsolute() : 0;
    lexer.expectEnd();
    if (size < 0) {
      parser.warn(sizeStart, "'.fill' directive with negative size has no effect");
      return;
    }
    if (size > Long.BYTES) {
      reportLoss(
          sizeStart,
          "'.fill' directive with size greater than 8 has been truncated to 8",
          "the size of a '.fill' value is at most 8");
    }
    if (size > Integer.BYTES && value >>> Integer.SIZE != 0) {
      reportLoss(
          valueStart,
          "'.fill' directive pattern has been truncated to 32-bits",
          "'.fill' keeps only the low 32 bits of this value; repeat a '.quad' with '.rept'");
    } else if (size > 0 && size <= Integer.BYTES) {
      checkFilling(value, (int) size, valueStart);
    }
    output.fill(count, (int) Math.min(size, Long.BYTES), value, span);
  }

  private void align(boolean isLog2, int size) {
    int start = lexer.start;
    if (isLog2 && size == 1 && lexer.kind == Token.END_OF_STATEMENT) {
      parser.warn(start, "p2align directive with no operand(s) is ignored");
      lexer.next();
      return;
    }
    long alignment = alignmentOf(expressions.parseAbsolute(), isLog2, start);
    boolean filled = lexer.accept(Token.COMMA) && lexer.kind != Token.COMMA;
    int valueStart = lexer.start;
    long value = filled ? parseFilling(size) : 0;
    long limit = lexer.accept(Token.COMMA) ? parseLimit(alignment) : 0;
    lexer.expectEnd();
    Section section = output.currentSection();
    if (value != 0 && section.isZeroFilled()) {
      String what = "non-zero fill value in BSS section '" + section.name() + "'";
      reportLoss(valueStart, "ignoring " + what, what);
      value = 0;
    }
    if (!filled && section.has(Elf.SHF_EXECINSTR) && !section.isZeroFilled()) {
      output.alignCode(alignment, limit, lexer.at(start));
    } else {
      output.align(alignment, value, size, limit, lexer.at(start));
    }
  }

  /** Reads {@code .prefalign LOG2, END, nop}, or the same with a byte to pad with. */
  private void alignToSize() {
    int start = lexer.start;
    long preferred = alignmentOf(expressions.parseAbsolute(), true, start);
    lexer.expect(Token.COMMA, "expected comma");
    Symbol end = parser.symbol(parser.parseName("expected the label that ends the function"));
    lexer.expect(Token.COMMA, "expected comma");
    int filling = lexer.accept("nop") ? Output.NO_OPS : (int) parseFilling(1) & 0xff;
    lexer.expectEnd();
    output.alignToSize(preferred, end, filling, lexer.at(start));
  }

  private long alignmentOf(long operand, boolean isLog2, int start) {
    if (isLog2 && (operand < 0 || operand >= Integer.SIZE)) {
      throw lexer.error(start, "invalid alignment value");
    }
    if (!isLog2 && Long.bitCount(operand) > 1) {
      throw lexer.error(start, "alignment must be a power of 2");
    }
    if (operand >>> Integer.SIZE != 0) {
      throw lexer.error(start, "alignment must be smaller than 2**32");
    }
    return isLog2 ? 1L << operand : Math.max(operand, 1);
  }

  private long parseLimit(long alignment) {
    int start = lexer.start;
    long limit = expressions.parseAbsolute();
    if (limit < 1) {
      throw lexer.error(
          start,
          "alignment directive can never be satisfied in this many bytes, "
              + "ignoring maximum bytes expression");
    }
    if (limit >= alignment) {
      parser.warn(start, "maximum bytes expression exceeds alignment and has no effect");
      return 0;
    }
    return limit;
  }
}
