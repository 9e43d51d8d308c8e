package dev.wavesmith.asm.directive;

import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.SymbolAttribute;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import org.jspecify.annotations.Nullable;

/** Assignments, and the directives that say something about a symbol. */
public final class SymbolDirectives {
  private static final String NO_NAME = "expected identifier";

  private final Parser parser;
  private final Lexer lexer;
  private final Output output;

  public SymbolDirectives(Parser parser) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.output = parser.output;
  }

  public void parse(Directive directive) {
    switch (directive) {
      case SET, EQU, EQUIV -> set(directive != Directive.EQUIV);
      case GLOBL, GLOBAL -> attribute(SymbolAttribute.GLOBAL);
      case LOCAL -> attribute(SymbolAttribute.LOCAL);
      case WEAK -> attribute(SymbolAttribute.WEAK);
      case HIDDEN -> attribute(SymbolAttribute.HIDDEN);
      case PROTECTED -> attribute(SymbolAttribute.PROTECTED);
      case INTERNAL -> attribute(SymbolAttribute.INTERNAL);
      case NO_DEAD_STRIP -> attribute(SymbolAttribute.NO_DEAD_STRIP);
      case TYPE -> type();
      case SIZE -> size();
      case COMM, COMMON, LCOMM -> common(directive == Directive.LCOMM);
      case ADDRSIG, ADDRSIG_SYM -> {
        Symbol symbol = directive == Directive.ADDRSIG ? null : parseSymbol(NO_NAME);
        lexer.expectEnd();
        output.addressSignificant(symbol);
      }
      default -> {
        // An undefined symbol is external without being declared so.
        lexer.skipToEnd();
        lexer.next();
      }
    }
  }

  private Symbol parseSymbol(String message) {
    return parser.symbol(parser.parseName(message));
  }

  private void set(boolean redefinable) {
    Word name = lexer.kind == Token.DOT ? lexer.word(".") : parser.parseName(NO_NAME);
    lexer.accept(Token.DOT);
    lexer.expect(Token.COMMA, "expected comma");
    Symbol symbol = assign(name, redefinable);
    if (symbol != null) {
      output.attribute(symbol, SymbolAttribute.NO_DEAD_STRIP);
    }
  }

  /** Parses the value of {@code name}, and returns the symbol; none if the name is the dot. */
  public @Nullable Symbol assign(Word name, boolean redefinable) {
    int start = lexer.start;
    Expr value;
    try {
      value = parser.expressions.parse();
    } catch (InputError error) {
      parser.diagnostics.add(error.diagnostic());
      throw lexer.error("missing expression");
    }
    long constant = parser.expressions.constant();
    lexer.expectEnd();
    if (value instanceof Expr.Reference reference && reference.specifier != null) {
      throw lexer.error(start, "relocation specifier not permitted in symbol equating");
    }
    if (name.bytes().length == 1 && name.startsWithDot()) {
      output.origin(value != null ? value : Expr.of(constant), 0, lexer.at(start));
      return null;
    }
    Symbol old = parser.symbol(name);
    if (old.isCommon() || (old.isDefined() && !(redefinable && old.isRedefinable()))) {
      throw lexer.error(start, "redefinition of '" + name + "'");
    }
    Symbol symbol = parser.symbolToDefine(name);
    if (value == null) {
      output.assign(symbol, constant, redefinable);
    } else {
      output.assign(symbol, value, redefinable, lexer.at(start));
    }
    return symbol;
  }

  private void attribute(SymbolAttribute attribute) {
    boolean generic =
        attribute == SymbolAttribute.GLOBAL || attribute == SymbolAttribute.NO_DEAD_STRIP;
    while (!lexer.accept(Token.END_OF_STATEMENT)) {
      int start = lexer.start;
      Symbol symbol = parseSymbol(NO_NAME);
      if (attribute == SymbolAttribute.GLOBAL && symbol.name().startsWith(".L")) {
        throw lexer.error(start, "non-local symbol required");
      }
      output.attribute(symbol, attribute);
      if (!lexer.isAtEndOfStatement()) {
        lexer.expect(Token.COMMA, generic ? "unexpected token" : "expected comma");
      }
    }
  }

  private void type() {
    Symbol symbol = parseSymbol(NO_NAME);
    lexer.accept(Token.COMMA);
    if (lexer.kind != Token.IDENTIFIER
        && lexer.kind != Token.STRING
        && !lexer.accept(Token.AT)
        && !lexer.accept(Token.PERCENT)
        && !lexer.accept(Token.HASH)) {
      throw lexer.error(
          "expected STT_<TYPE_IN_UPPER_CASE>, '#<type>', '@<type>', '%<type>' or \"<type>\"");
    }
    int start = lexer.start;
    SymbolAttribute type =
        switch (parser.parseName("expected symbol type").text()) {
          case "function", "STT_FUNC" -> SymbolAttribute.FUNCTION;
          case "object", "STT_OBJECT" -> SymbolAttribute.OBJECT;
          case "tls_object", "STT_TLS" -> SymbolAttribute.TLS_OBJECT;
          case "common", "STT_COMMON" -> SymbolAttribute.COMMON;
          case "notype", "STT_NOTYPE" -> SymbolAttribute.NO_TYPE;
          default -> throw lexer.error(start, "unsupported attribute");
        };
    lexer.expect(Token.END_OF_STATEMENT, "expected end of directive");
    output.attribute(symbol, type);
  }

  private void size() {
    Symbol symbol = parseSymbol(NO_NAME);
    lexer.expect(Token.COMMA, "expected comma");
    Span span = lexer.at(lexer.start);
    Expr size = parser.expressions.parseExpr();
    lexer.expect(Token.END_OF_STATEMENT, "unexpected token");
    output.size(symbol, size, span);
  }

  private void common(boolean local) {
    int start = lexer.start;
    Word name = parser.parseName("expected identifier in directive");
    lexer.expect(Token.COMMA, "expected comma");
    int sizeStart = lexer.start;
    long size = parser.expressions.parseAbsolute();
    long log2 = 0;
    if (lexer.accept(Token.COMMA)) {
      int alignmentStart = lexer.start;
      log2 = parser.expressions.parseAbsolute();
      if (local || log2 < 0 || log2 >= Integer.SIZE) {
        throw lexer.error(
            alignmentStart,
            local ? "alignment not supported on this target" : "invalid alignment value");
      }
    }
    lexer.expectEnd();
    if (size < 0) {
      throw lexer.error(sizeStart, "size must be non-negative");
    }
    Symbol symbol = parser.symbolToDefine(name);
    if (symbol.isDefined()) {
      throw lexer.error(start, "invalid symbol redefinition");
    }
    if (local) {
      output.localCommon(symbol, size, lexer.at(start));
    } else {
      output.common(symbol, size, 1L << log2, lexer.at(start));
    }
  }
}
