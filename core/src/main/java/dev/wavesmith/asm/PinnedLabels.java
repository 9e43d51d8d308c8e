package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.isa.Form;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.object.KernelOutput;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/**
 * The labels that a comment ties to the end of an {@code s_getpc_b64}, so that no insertion can
 * come between the two. The label's own line follows, for other assemblers, and has no effect here.
 */
final class PinnedLabels {
  private final Parser parser;
  private final Set<Symbol> awaited = new HashSet<>();

  PinnedLabels(Parser parser) {
    this.parser = parser;
  }

  static boolean mayPin(Form form) {
    return form.operation().equals("s_getpc_b64");
  }

  /** Defines the label, if the statement at {@code start}, which was just written, names one. */
  void pin(int start) {
    byte[] text = parser.lexer.source().text();
    int end = Math.min(text.length, parser.lexer.source().lineEnd(start));
    String line = new String(text, start, end - start, StandardCharsets.UTF_8);
    int marker = line.indexOf(KernelOutput.PIN);
    if (marker >= 0 && parser.output instanceof ObjectOutput) {
      String name =
          line.substring(marker + KernelOutput.PIN.length()).strip().split("[\\s;]", 2)[0];
      awaited.add(define(name, start));
      define(name + KernelOutput.PINNED_SUFFIX, start);
    }
  }

  private Symbol define(String name, int start) {
    Symbol symbol = parser.symbolToDefine(parser.lexer.word(name));
    parser.output.label(symbol, parser.lexer.at(start));
    return symbol;
  }

  /** Says whether a label's line is the one that follows its pin. */
  boolean take(Symbol symbol) {
    return !awaited.isEmpty() && awaited.remove(symbol);
  }
}
