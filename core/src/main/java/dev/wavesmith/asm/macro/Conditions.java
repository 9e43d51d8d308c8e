package dev.wavesmith.asm.macro;

import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/** The {@code .if} family: which blocks are open, and whether statements are being skipped. */
public final class Conditions {
  /** An open block. */
  private static final class Block {
    final Source source;
    final int start;
    final boolean insideSkipped;
    final @Nullable Block outer;
    boolean taken;
    boolean sawElse;

    Block(Source source, int start, boolean insideSkipped, @Nullable Block outer) {
      this.source = source;
      this.start = start;
      this.insideSkipped = insideSkipped;
      this.outer = outer;
    }
  }

  private final Parser parser;
  private final Lexer lexer;
  private @Nullable Block block;
  private int depth;
  private boolean skipping;

  public Conditions(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
  }

  public boolean isSkipping() {
    return skipping;
  }

  int depth() {
    return depth;
  }

  void unwindTo(int wanted) {
    while (block != null && depth > wanted) {
      close(block);
    }
  }

  /** Parses a directive of the family, whose name starts at {@code start}. */
  public void parse(Directive directive, int start) {
    Block open = block;
    if (directive == Directive.ENDIF) {
      lexer.expectEnd();
      if (open == null) {
        throw lexer.error(start, "Encountered a .endif that doesn't follow an .if or .else");
      }
      close(open);
    } else if (directive == Directive.ELSE) {
      lexer.expectEnd();
      if (open == null || open.sawElse) {
        throw lexer.error(start, "Encountered a .else that doesn't follow  an .if or an .elseif");
      }
      open.sawElse = true;
      skipping = open.insideSkipped || open.taken;
    } else if (directive == Directive.ELSEIF) {
      if (open == null || open.sawElse) {
        throw lexer.error(start, "Encountered a .elseif that doesn't follow an .if or  an .elseif");
      }
      branch(open, Directive.IF);
    } else {
      block = new Block(lexer.source(), start, skipping, open);
      depth++;
      branch(block, directive);
    }
  }

  private void branch(Block open, Directive test) {
    if (open.insideSkipped || open.taken) {
      skipping = true;
      lexer.skipToEnd();
    } else {
      open.taken = test == Directive.IF ? parser.expressions.parseAbsolute() != 0 : holds(test);
      skipping = !open.taken;
      // LLVM leaves the line break after these unread, which shows in its text.
      if ((test == Directive.IFEQS || test == Directive.IFNES) && lexer.isAtEndOfStatement()) {
        return;
      }
    }
    lexer.expectEnd();
  }

  private void close(Block open) {
    skipping = open.insideSkipped;
    block = open.outer;
    depth--;
  }

  private boolean holds(Directive test) {
    return switch (test) {
      case IFEQ -> parser.expressions.parseAbsolute() == 0;
      case IFGE -> parser.expressions.parseAbsolute() >= 0;
      case IFGT -> parser.expressions.parseAbsolute() > 0;
      case IFLE -> parser.expressions.parseAbsolute() <= 0;
      case IFLT -> parser.expressions.parseAbsolute() < 0;
      case IFB -> restOfLine().isEmpty();
      case IFNB -> !restOfLine().isEmpty();
      case IFC -> areSameText();
      case IFNC -> !areSameText();
      case IFEQS -> areSameString(test);
      case IFNES -> !areSameString(test);
      case IFDEF -> isDefined();
      case IFNDEF, IFNOTDEF -> !isDefined();
      default -> parser.expressions.parseAbsolute() != 0;
    };
  }

  private String restOfLine() {
    int start = lexer.start;
    lexer.skipToEnd();
    return lexer.text(start, lexer.start).strip();
  }

  private boolean areSameText() {
    int start = lexer.start;
    while (lexer.kind != Token.COMMA && !lexer.isAtEndOfStatement()) {
      lexer.next();
    }
    String first = lexer.text(start, lexer.start).strip();
    lexer.expect(Token.COMMA, "expected comma");
    return first.equals(restOfLine());
  }

  private boolean areSameString(Directive test) {
    String where = " for '" + test.spelling() + "' directive";
    String first = string(where);
    lexer.expect(Token.COMMA, "expected comma after first string" + where);
    return first.equals(string(where));
  }

  private String string(String where) {
    String text = lexer.text();
    lexer.expect(Token.STRING, "expected string parameter" + where);
    return text;
  }

  private boolean isDefined() {
    Symbol symbol = parser.symbol(parser.parseName("expected identifier after '.ifdef'"));
    Expr value = symbol.value();
    return symbol.isDefined() && (value == null || value.firstUndefined() == null);
  }

  /** Reports a block that is still open at the end of the input. */
  public void reportUnclosed() {
    if (block != null) {
      Diagnostic error = lexer.error("unmatched .ifs or .elses").diagnostic();
      Span opening = block.source.at(block.start).original();
      parser.diagnostics.add(
          error.withHint("the block that starts at " + opening + " has no .endif"));
    }
  }
}
