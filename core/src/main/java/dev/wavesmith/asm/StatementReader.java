package dev.wavesmith.asm;

import dev.wavesmith.asm.directive.DataDirectives;
import dev.wavesmith.asm.directive.FrameDirectives;
import dev.wavesmith.asm.directive.LineDirectives;
import dev.wavesmith.asm.directive.PaddingDirectives;
import dev.wavesmith.asm.directive.SectionDirectives;
import dev.wavesmith.asm.directive.SymbolDirectives;
import dev.wavesmith.asm.macro.Conditions;
import dev.wavesmith.asm.macro.Inputs;
import dev.wavesmith.asm.macro.Macros;
import dev.wavesmith.asm.syntax.Directive;
import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.TargetDirectives;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.SourceMap;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads statements to the end of the input, and hands each to the parser of its kind. */
final class StatementReader {
  private final Parser parser;
  private final Lexer lexer;
  private final Options options;
  private final @Nullable TextOutput listing;
  private final TargetDirectives target;
  private final Conditions conditions;
  private final Inputs inputs;
  private final ErrorLog errors;
  private final Macros macros;
  private final PredefinedSymbols predefined;
  private final InstructionStatement instructions;
  private final SymbolDirectives symbols;
  private final DataDirectives data;
  private final PaddingDirectives padding;
  private final SectionDirectives sections;

  private @Nullable Lookahead lookahead;

  // Made at first use, since most programs have no debug information.
  private @Nullable LineDirectives lines;
  private @Nullable FrameDirectives frames;

  StatementReader(Parser parser, Options options, TargetDirectives target) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.options = options;
    this.listing = parser.output instanceof TextOutput text ? text : null;
    this.target = target;
    conditions = new Conditions(parser);
    inputs = new Inputs(parser, conditions, options.host());
    errors = new ErrorLog(parser, inputs);
    macros = new Macros(parser, inputs);
    predefined = new PredefinedSymbols(parser);
    instructions = new InstructionStatement(parser);
    symbols = new SymbolDirectives(parser);
    data = new DataDirectives(parser);
    padding = new PaddingDirectives(parser);
    sections = new SectionDirectives(parser);
  }

  void readAll() {
    for (Map.Entry<String, Long> definition : options.definitions().entrySet()) {
      Symbol symbol = parser.symbolToDefine(lexer.word(definition.getKey()));
      parser.output.assign(symbol, definition.getValue(), false);
    }
    target.startFile();
    lookahead = Lookahead.startFor(parser);
    try {
      while (step()) {
        // The work is in a method of its own, which the JIT compiles sooner than a running loop.
      }
    } finally {
      if (lookahead != null) {
        lookahead.stop();
      }
    }
    if (!inputs.isStopped()) {
      conditions.reportUnclosed();
      parser.localLabels.reportUndefined(parser.diagnostics);
      instructions.refuseCapitals();
    }
    if (!parser.diagnostics.hasErrors()) {
      finish();
    }
  }

  private void finish() {
    target.endFile();
    if (frames != null) {
      frames.finish();
    }
    if (lines != null) {
      lines.finish();
    }
  }

  /** Reads one statement or moves to the next text, and says whether there is more. */
  private boolean step() {
    int start = lexer.start;
    try {
      if (lexer.kind == Token.END_OF_FILE) {
        return inputs.advance();
      } else if (conditions.isSkipping()) {
        skip(start);
      } else if (options.keepsComments()) {
        keepComment(start);
      } else {
        statement(start);
      }
    } catch (InputError error) {
      recover(error, start);
    }
    return !inputs.isStopped();
  }

  private void recover(InputError error, int start) {
    Diagnostic diagnostic = error.diagnostic();
    errors.add(diagnostic.span() == null ? diagnostic.withSpan(lexer.at(start)) : diagnostic);
    if (error instanceof Limits.Exceeded
        || (lexer.start == start && lexer.kind == Token.END_OF_FILE)) {
      inputs.stop();
    } else if (lexer.start == start || !lexer.isAtLineStart()) {
      lexer.skipToEnd();
      lexer.next();
    }
  }

  private void skip(int start) {
    Directive directive =
        lexer.kind == Token.IDENTIFIER ? Directive.of(lexer.word) : Directive.OTHER;
    if (directive.group() == Directive.Group.CONDITION) {
      lexer.next();
      conditions.parse(directive, start);
    } else if (lexer.kind == Token.END_OF_STATEMENT) {
      emptyStatement();
    } else {
      String hidden =
          lexer.kind == Token.ERROR
              ? CauseHints.forHiddenBlockDirective(lexer.source(), start)
              : null;
      if (hidden != null) {
        parser.reportPitfall(start, "this directive is skipped as if it were plain text", hidden);
      }
      lexer.skipToEnd();
      lexer.next();
    }
  }

  private void statement(int start) {
    Word name = lexer.word;
    if (lexer.kind == Token.IDENTIFIER) {
      if (lookahead != null && takeRun(lookahead)) {
        return;
      }
      lexer.next();
    } else if (lexer.kind == Token.END_OF_STATEMENT) {
      emptyStatement();
      return;
    } else if (lexer.kind == Token.INTEGER && lexer.peek() == Token.COLON) {
      Symbol symbol = parser.localLabels.define(lexer.value);
      lexer.next();
      label(symbol, start);
      return;
    } else {
      name = unusualName();
    }
    if (lexer.kind == Token.COLON) {
      label(parser.symbolToDefine(name), start);
    } else if (lexer.kind == Token.EQUAL) {
      lexer.next();
      symbols.assign(name, true);
    } else if (name.macro != null) {
      macros.call(name, start);
    } else if (name.startsWithDot()) {
      directive(name, start);
    } else {
      placeLine();
      record(start, SourceMap.Kind.INSTRUCTION);
      instructions.parse(name, start, predefined);
    }
  }

  /**
   * Writes the instructions from here on that are encoded already, and says whether there were any.
   */
  private boolean takeRun(Lookahead ahead) {
    PlainRuns.Run run = ahead.runAt(lexer);
    if (run == null
        || macros.mayHideInstructions()
        || parser.output.currentSection().isZeroFilled()) {
      return false;
    }
    placeLine();
    predefined.noteRegisters(run.registers());
    if (parser.provenance != null && parser.output instanceof ObjectOutput object) {
      parser.provenance.code.addInstructions(object, lexer.source(), run.statements());
    }
    parser.output.bytes(run.code());
    lexer.rewind(run.end());
    return true;
  }

  private Word unusualName() {
    if (lexer.kind == Token.ERROR) {
      throw lexer.malformed();
    }
    if (lexer.kind == Token.DOT && lexer.peek() == Token.COLON) {
      throw lexer.error("invalid use of pseudo-symbol '.' as a label");
    }
    return lexer.accept(Token.DOT)
        ? lexer.word(".")
        : parser.parseName("unexpected token at start of statement");
  }

  private void emptyStatement() {
    if (lexer.bytes()[lexer.start] == '#' && lexer.text().startsWith("#endif")) {
      warnOfPreprocessor();
    }
    if (listing != null && lexer.bytes()[lexer.start] <= '\r') {
      listing.endLine();
    }
    lexer.next();
  }

  /** An #endif is the one line that shows a condition, and that no comment starts like. */
  private void warnOfPreprocessor() {
    if (parser.strictness != Strictness.SILENT && !conditions.isSkipping()) {
      parser.diagnostics.add(
          Diagnostic.warning(
                  lexer.at(lexer.start),
                  "#if and #endif are comments here, so all lines between them are assembled")
              .withHint("run the C preprocessor first, or use .if and .endif"));
    }
  }

  /** Reads a statement after passing its comment on to the text output. */
  private void keepComment(int start) {
    lexer.skipToEnd();
    String comment = lexer.text().stripTrailing();
    if (listing != null && !comment.isEmpty()) {
      listing.keepComment(
          comment.substring(comment.startsWith("//") ? 2 : 1), lexer.start == start);
    }
    lexer.rewind(start);
    statement(start);
  }

  private void label(Symbol symbol, int start) {
    lexer.next();
    if (lexer.kind == Token.HASH) {
      lexer.skipToEnd();
    }
    lexer.accept(Token.END_OF_STATEMENT);
    if (!instructions.pins.take(symbol)) {
      parser.output.label(symbol, lexer.at(start));
    }
  }

  private void directive(Word name, int start) {
    Directive directive = Directive.of(name);
    switch (directive.group()) {
      case CONDITION -> conditions.parse(directive, start);
      case MACRO -> macros.parse(directive, start);
      case SYMBOL -> symbols.parse(directive);
      case DATA -> {
        placeLine();
        record(start, SourceMap.Kind.DATA);
        data.parse(directive, start);
      }
      case DEBUG -> debugDirective(directive, name, start);
      case PADDING -> {
        record(start, SourceMap.Kind.PADDING);
        padding.parse(directive);
      }
      case SECTION -> sections.parse(directive, start);
      case CONTROL -> {
        if (directive == Directive.INCBIN) {
          record(start, SourceMap.Kind.DATA);
        }
        new ControlDirectives(parser, inputs, options.host()).parse(directive, start);
      }
      default -> targetDirective(name, start);
    }
  }

  private void debugDirective(Directive directive, Word name, int start) {
    if (directive == Directive.CFI) {
      frames = frames != null ? frames : new FrameDirectives(parser);
      frames.parse(name, start);
      return;
    }
    lines = lines != null ? lines : new LineDirectives(parser);
    if (directive == Directive.FILE) {
      lines.parseFile(start);
    } else {
      lines.parsePosition();
    }
  }

  private void record(int start, SourceMap.Kind kind) {
    if (parser.provenance != null && parser.output instanceof ObjectOutput object) {
      parser.provenance.code.add(object, lexer.source(), start, kind);
    }
  }

  private void placeLine() {
    if (lines != null) {
      lines.place();
    }
  }

  private void targetDirective(Word name, int start) {
    record(start, SourceMap.Kind.DATA);
    if (!target.parse(name, start)) {
      String hint = parser.diagnostics.allowGuess() ? CauseHints.forDirective(name.text()) : null;
      throw lexer.error(start, "unknown directive", hint);
    }
    if (name.is(".amdgpu_hsa_kernel")) {
      predefined.startKernel();
    }
  }
}
