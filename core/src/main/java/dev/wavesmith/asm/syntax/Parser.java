package dev.wavesmith.asm.syntax;

import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.Symbols;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the parser of any statement works with: the tokens, expressions and symbols of one assembly,
 * and the output that it goes to.
 *
 * <p>A statement's parser throws {@link InputError} to give up on it. The assembler then reports
 * the error and goes on with the next line.
 */
public final class Parser {
  public final Lexer lexer;
  public final ExpressionParser expressions;
  public final Output output;
  public final Target target;
  public final Dialect dialect;
  public final Limits limits;
  public final Strictness strictness;
  public final Diagnostics diagnostics;
  public final LocalLabels localLabels;

  /** Where to record the origin of each part of an object, if anywhere. */
  public @Nullable Provenance provenance;

  public Parser(
      Source source,
      Output output,
      Dialect dialect,
      Limits limits,
      Strictness strictness,
      Diagnostics diagnostics) {
    this.lexer = new Lexer(source);
    this.output = output;
    this.target = output.target();
    this.dialect = dialect;
    this.limits = limits;
    this.strictness = strictness;
    this.diagnostics = diagnostics;
    this.localLabels = new LocalLabels(output.symbols());
    this.expressions = new ExpressionParser(lexer, output, localLabels, limits);
  }

  /** The symbol that a name stands for now. */
  public Symbol symbol(Word name) {
    return symbol(name, output.symbols());
  }

  static Symbol symbol(Word name, Symbols symbols) {
    Symbol symbol = name.symbol;
    if (symbol == null) {
      symbol = symbols.get(name.text());
      name.symbol = symbol;
    }
    return symbol;
  }

  /**
   * The symbol of a name that is about to be defined; an earlier variable of that name gives way.
   */
  public Symbol symbolToDefine(Word name) {
    Symbol symbol = symbol(name);
    if (symbol.isRedefinable()) {
      symbol = output.symbols().redefine(symbol);
      name.symbol = symbol;
    }
    return symbol;
  }

  /**
   * Reads a name if there is one: an identifier, perhaps after {@code $} or {@code @}, or a string.
   */
  public @Nullable Word acceptName() {
    return acceptName(lexer);
  }

  static @Nullable Word acceptName(Lexer lexer) {
    Word name = lexer.word;
    int start = lexer.start;
    if (lexer.kind == Token.STRING) {
      name = lexer.word(Strings.contents(lexer).replace("\\\"", "\"").replace("\\\\", "\\"));
    } else if (lexer.kind == Token.DOLLAR || lexer.kind == Token.AT) {
      lexer.next();
      if (lexer.start != start + 1
          || (lexer.kind != Token.IDENTIFIER && lexer.kind != Token.INTEGER)) {
        lexer.rewind(start);
        return null;
      }
      name = lexer.word(start, lexer.end);
    } else if (lexer.kind != Token.IDENTIFIER) {
      return null;
    }
    lexer.next();
    return name;
  }

  /** Reads a name, or throws {@code message}. */
  public Word parseName(String message) {
    Word name = acceptName();
    if (name == null) {
      throw lexer.error(message);
    }
    return name;
  }

  public void warn(int offset, String message) {
    diagnostics.warning(lexer.at(offset), message);
  }

  /** Reports an error without giving up on the statement. */
  public void report(int offset, String message) {
    diagnostics.error(lexer.at(offset), message);
  }

  /** Refuses what LLVM lets through, unless its faults are to be copied. */
  public void reportPitfall(int offset, String message, @Nullable String hint) {
    strictness.report(Diagnostic.error(lexer.at(offset), message).withHint(hint), diagnostics);
  }

  /**
   * Reads the lines up to one that starts with {@code endDirective}, and moves past that name. The
   * text starts right after the last token read, and comments are blanked out of it, so an offset
   * in it is an offset from {@code lexer.previousEnd} as that was before this call.
   */
  public byte[] parseTextUntil(String endDirective) {
    int from = lexer.previousEnd;
    List<int[]> comments = new ArrayList<>();
    while (!lexer.is(endDirective)) {
      if (lexer.kind == Token.END_OF_FILE) {
        throw lexer.error("expected directive " + endDirective + " not found");
      }
      lexer.skipToEnd();
      if (lexer.end > lexer.start + 1) {
        comments.add(new int[] {lexer.start - from, lexer.end - 1 - from});
      }
      lexer.next();
    }
    byte[] text = Arrays.copyOfRange(lexer.bytes(), from, lexer.start);
    for (int[] comment : comments) {
      Arrays.fill(text, comment[0], comment[1], (byte) ' ');
    }
    lexer.next();
    return text;
  }
}
