package dev.wavesmith.asm.syntax;

import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.Symbols;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numeric labels: {@code 1b} is the last {@code 1:} so far, and {@code 1f} the next. */
public final class LocalLabels {
  private record Use(Symbol symbol, Span span) {}

  private final Symbols symbols;
  private final Map<Long, Symbol> last = new HashMap<>();
  private final Map<Long, Symbol> next = new HashMap<>();
  private final List<Use> forwardUses = new ArrayList<>();

  LocalLabels(Symbols symbols) {
    this.symbols = symbols;
  }

  /** The symbol that the label {@code number:} defines here. */
  public Symbol define(long number) {
    Symbol awaited = next.remove(number);
    Symbol symbol = awaited != null ? awaited : symbols.temporary();
    last.put(number, symbol);
    return symbol;
  }

  Symbol backward(long number, Span span) {
    Symbol symbol = last.get(number);
    if (symbol == null) {
      throw new InputError(span, "directional label undefined");
    }
    return symbol;
  }

  Symbol forward(long number, Span span) {
    Symbol symbol = next.get(number);
    if (symbol == null) {
      symbol = symbols.temporary();
      next.put(number, symbol);
    }
    forwardUses.add(new Use(symbol, span));
    return symbol;
  }

  /** Reports each forward reference that no label followed. */
  public void reportUndefined(Diagnostics diagnostics) {
    for (Use use : forwardUses) {
      if (!use.symbol().isDefined()) {
        diagnostics.error(use.span(), "directional label undefined");
      }
    }
  }
}
