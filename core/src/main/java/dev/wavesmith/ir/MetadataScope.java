package dev.wavesmith.ir;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The numbered metadata of a module or of one machine function, while it is being read. */
final class MetadataScope {
  private final Map<Long, Metadata> outer;
  private final Map<Long, Metadata> nodes;
  private final Map<Long, Span> firstUses = new TreeMap<>();

  MetadataScope(Map<Long, Metadata> outer, Map<Long, Metadata> nodes) {
    this.outer = outer;
    this.nodes = nodes;
  }

  @Nullable Metadata find(long number) {
    Metadata node = outer.get(number);
    return node != null ? node : nodes.get(number);
  }

  /** The node that the current token names, which may be defined later. */
  Metadata reference(IrLexer lexer) {
    long number = lexer.number();
    Metadata node = find(number);
    if (node == null) {
      node = new Metadata(Metadata.Kind.UNDEFINED);
      nodes.put(number, node);
      firstUses.put(number, lexer.source.at(lexer.start));
    }
    return node;
  }

  void requireAllDefined() {
    for (Map.Entry<Long, Span> use : firstUses.entrySet()) {
      if (Objects.requireNonNull(nodes.get(use.getKey())).kind == Metadata.Kind.UNDEFINED) {
        throw new InputError(use.getValue(), "use of undefined metadata '!" + use.getKey() + "'");
      }
    }
    firstUses.clear();
  }
}
