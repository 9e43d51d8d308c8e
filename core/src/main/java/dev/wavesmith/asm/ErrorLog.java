package dev.wavesmith.asm;

import dev.wavesmith.asm.macro.Inputs;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Span;
import java.util.HashSet;
import java.util.Set;

/** Takes the errors of statements: explains them, and keeps a loop from burying the reader. */
final class ErrorLog {
  private static final int MAX_ERRORS = 100_000;
  private static final int MAX_ERRORS_IN_EXPANSIONS = 1000;

  private final Parser parser;
  private final Inputs inputs;
  private final Set<String> reported = new HashSet<>();
  private int inExpansions;

  ErrorLog(Parser parser, Inputs inputs) {
    this.parser = parser;
    this.inputs = inputs;
  }

  void add(Diagnostic error) {
    Span span = error.span();
    boolean expanded = span != null && span.source().isExpansion();
    // The native commands show a macro's body, where the same error would look the same each time.
    if (span == null
        || !expanded
        || parser.strictness != Strictness.STRICT
        || reported.add(span.original() + error.message())) {
      parser.diagnostics.add(explained(error));
    }
    inExpansions += expanded ? 1 : 0;
    if (inExpansions > MAX_ERRORS_IN_EXPANSIONS || parser.diagnostics.errorCount() > MAX_ERRORS) {
      parser.diagnostics.error(null, "too many errors to go on");
      inputs.stop();
    }
  }

  private Diagnostic explained(Diagnostic error) {
    String unclosed =
        parser.lexer.kind == Token.END_OF_FILE && parser.diagnostics.allowGuess()
            ? CauseHints.forUnclosedBlock(parser.lexer.source())
            : null;
    return unclosed != null
        ? error.withHint(unclosed)
        : CauseHints.explain(error, parser.output.symbols());
  }
}
