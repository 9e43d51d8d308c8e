package dev.wavesmith.asm.macro;

import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.mc.Evaluator;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Defines and calls macros, and starts repeat blocks. */
public final class Macros {
  private static final Word[] NO_PARAMETERS = {};

  private final Parser parser;
  private final Lexer lexer;
  private final Inputs inputs;
  private final ArgumentReader reader;
  private final Arguments arguments = new Arguments();
  private long calls;
  private boolean mayHideInstructions;

  public Macros(Parser parser, Inputs inputs) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.inputs = inputs;
    this.reader = new ArgumentReader(parser);
  }

  /** Whether {@code source} came from a body in which {@code .altmacro} replaced a bare name. */
  public static boolean replacedBareName(Source source) {
    Span call = source.origin();
    return (source.template() instanceof Body.Expansion expansion && expansion.replacedBareName())
        || (call != null && replacedBareName(call.source()));
  }

  /** Expands the macro {@code name}, whose call starts at {@code start}. */
  public void call(Word name, int start) {
    Macro macro = (Macro) Objects.requireNonNull(name.macro);
    reader.readCall(macro, arguments);
    macro.body = macro.body.in(mode());
    Span call = lexer.span(start, lexer.previousEnd);
    inputs.call(macro.body.expand(arguments, 0, calls++, macro.calls++, call, parser.limits), call);
  }

  /** Whether some macro has had a name that could be a mnemonic. */
  public boolean mayHideInstructions() {
    return mayHideInstructions;
  }

  private Body.Mode mode() {
    return reader.alternate && !parser.dialect.has(Dialect.Switch.ALTMACRO_KEEPS_BARE_NAMES)
        ? Body.Mode.BARE_NAMES
        : Body.Mode.PLAIN;
  }

  /** Parses a directive of this group, whose name starts at {@code start}. */
  public void parse(Directive directive, int start) {
    switch (directive) {
      case MACRO -> define(start);
      case PURGEM -> purge(start);
      case REPT, REP -> repeat(directive, start);
      case IRP, IRPC -> iterate(directive, start);
      case ALTMACRO, NOALTMACRO -> {
        lexer.expectEnd();
        reader.alternate = directive == Directive.ALTMACRO;
      }
      case ENDR -> throw lexer.error("unmatched '.endr' directive");
      default -> exit(directive);
    }
  }

  private void exit(Directive directive) {
    if (lexer.kind != Token.END_OF_STATEMENT) {
      throw lexer.error("expected newline");
    }
    if (!inputs.exitExpansion()) {
      throw lexer.error(
          "unexpected '" + directive.spelling() + "' in file, no current macro definition");
    }
  }

  private void purge(int start) {
    Word name = parser.parseName("expected identifier in '.purgem' directive");
    lexer.expectEnd();
    if (name.macro == null) {
      throw lexer.error(start, "macro '" + name + "' is not defined");
    }
    name.macro = null;
  }

  private void define(int start) {
    String noName = "expected identifier in '.macro' directive";
    Word name = parser.parseName(noName);
    lexer.accept(Token.COMMA);
    Set<Word> names = new LinkedHashSet<>();
    List<byte @Nullable []> defaults = new ArrayList<>();
    Word rest = null;
    while (lexer.kind != Token.END_OF_STATEMENT) {
      if (rest != null) {
        throw lexer.error("vararg parameter '" + rest + "' should be the last parameter");
      }
      Word parameter = parser.parseName(noName);
      if (!names.add(parameter)) {
        throw lexer.error("macro '" + name + "' has multiple parameters named '" + parameter + "'");
      }
      String qualifier = lexer.accept(Token.COLON) ? parseQualifier(parameter, name) : "";
      rest = qualifier.equals("vararg") ? parameter : null;
      defaults.add(parseDefault(qualifier.equals("req"), parameter, name));
      lexer.accept(Token.COMMA);
    }
    Word[] parameters = names.toArray(NO_PARAMETERS);
    Body body = readBody(Directive.ENDM, parameters, mode(), start);
    if (name.macro != null) {
      throw lexer.error(start, "macro '" + name + "' is already defined");
    }
    mayHideInstructions |= !name.startsWithDot();
    name.macro = new Macro(name, parameters, defaults, rest != null, body);
  }

  private String parseQualifier(Word parameter, Word macro) {
    int start = lexer.start;
    String where = " for '" + parameter + "' in macro '" + macro + "'";
    String qualifier = parser.parseName("missing parameter qualifier" + where).text();
    if (!qualifier.equals("req") && !qualifier.equals("vararg")) {
      throw lexer.error(start, qualifier + " is not a valid parameter qualifier" + where);
    }
    return qualifier;
  }

  private byte @Nullable [] parseDefault(boolean required, Word parameter, Word macro) {
    arguments.clear(0);
    if (lexer.accept(Token.EQUAL)) {
      if (required) {
        parser.warn(
            lexer.start,
            "pointless default value for required parameter '"
                + parameter
                + "' in macro '"
                + macro
                + "'");
      }
      reader.readTokens(arguments);
    }
    arguments.finish(0);
    return required ? null : arguments.get(0);
  }

  private void repeat(Directive directive, int start) {
    int countStart = lexer.start;
    Expr count = parser.expressions.parseExpr();
    Evaluator evaluator = parser.expressions.evaluator();
    if (!evaluator.isAbsolute(count)) {
      throw lexer.error(
          countStart,
          "unexpected token in '" + directive.spelling() + "' directive",
          parser.expressions.whyNotAbsolute(count));
    }
    long rounds = evaluator.value();
    if (rounds < 0) {
      throw lexer.error(countStart, "Count is negative");
    }
    run(NO_PARAMETERS, Body.Mode.WITHOUT_CALL_NUMBER, arguments, rounds, start);
  }

  private void iterate(Directive directive, int start) {
    if (lexer.kind != Token.IDENTIFIER) {
      throw lexer.error("expected identifier in '" + directive.spelling() + "' directive");
    }
    Word[] parameter = {lexer.word};
    lexer.next();
    lexer.expect(Token.COMMA, "expected comma");
    Arguments values = reader.readList();
    if (directive == Directive.IRPC) {
      values = charactersOf(values);
    }
    run(parameter, mode(), values, values.count(), start);
  }

  private Arguments charactersOf(Arguments values) {
    if (values.count() != 1) {
      throw lexer.error("unexpected token in '.irpc' directive");
    }
    byte[] text = values.get(0);
    values.clear(0);
    for (int index = 0; index < text.length; index++) {
      values.append(text, index, index + 1);
      values.finish(index);
    }
    return values;
  }

  private void run(Word[] parameters, Body.Mode mode, Arguments values, long rounds, int start) {
    if (lexer.kind != Token.END_OF_STATEMENT) {
      throw lexer.error("expected newline");
    }
    Span directive = lexer.span(start, lexer.previousEnd);
    Body body = readBody(Directive.ENDR, parameters, mode, start);
    if (rounds == 0 || body.lines == 0) {
      lexer.next();
      return;
    }
    inputs.requireRoom(Math.min(rounds, Long.MAX_VALUE / body.lines) * body.lines, directive);
    inputs.repeat(new Repetition(body, values, rounds, calls), directive);
  }

  /** Reads from the end of a header up to the end of the statement that closes the block. */
  private Body readBody(Directive closing, Word[] parameters, Body.Mode mode, int header) {
    lexer.next();
    int start = lexer.start;
    int end = start;
    int lines = 0;
    for (int depth = 0; ; lines++) {
      if (lexer.kind == Token.END_OF_FILE) {
        String name = closing == Directive.ENDM ? ".endmacro" : ".endr";
        throw lexer.error(header, "no matching '" + name + "' in definition");
      }
      if (lexer.kind == Token.IDENTIFIER) {
        depth += Directive.of(lexer.word).nesting(closing);
      }
      if (depth < 0) {
        break;
      }
      lexer.skipToEnd();
      end = lexer.end;
      lexer.next();
    }
    Word closer = lexer.word;
    lexer.next();
    if (lexer.kind != Token.END_OF_STATEMENT) {
      throw lexer.error(
          closing == Directive.ENDM
              ? "unexpected token in '" + closer + "' directive"
              : "expected newline");
    }
    return new Body(lexer.source(), lexer.bytes(), start, end, lines, parameters, mode);
  }
}
