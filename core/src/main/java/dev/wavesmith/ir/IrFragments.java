package dev.wavesmith.ir;

import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pieces of IR that stand inside one machine function: constants and metadata. Each
 * method reads from the start of a span, and {@link #end} then tells how far it got.
 */
public final class IrFragments {
  private final IrModule module;
  private final Limits limits;
  private final MetadataScope scope;
  private int end;

  public IrFragments(IrModule module, Limits limits) {
    this.module = module;
    this.limits = limits;
    scope = new MetadataScope(module.numberedMetadata, new HashMap<>());
  }

  /** The offset just after what was last read. */
  public int end() {
    return end;
  }

  /** Reads a type and a constant of that type. */
  public IrValue constant(Span text) {
    IrLexer lexer = new IrLexer(text, limits);
    IrValue value =
        new ConstantParser(lexer, module, new TypeParser(lexer, module)).typedConstant();
    end = lexer.previousEnd;
    return value;
  }

  /** The node of the module or of this function that is called {@code !number}. */
  public @Nullable Metadata metadata(long number) {
    return scope.find(number);
  }

  /** Reads a node that is written in place, such as {@code !DIExpression()}. */
  public Metadata node(Span text) {
    IrLexer lexer = new IrLexer(text, limits);
    Metadata node = metadataParser(lexer).node();
    end = lexer.previousEnd;
    scope.requireAllDefined();
    return node;
  }

  /** Reads this function's own nodes, each {@code !N = ...}. They may refer to each other. */
  public void define(List<Span> definitions) {
    for (Span definition : definitions) {
      IrLexer lexer = new IrLexer(definition, limits);
      metadataParser(lexer).definition();
      if (lexer.token != IrLexer.Token.END) {
        throw lexer.error("expected end of string after the metadata node");
      }
    }
    scope.requireAllDefined();
  }

  private MetadataParser metadataParser(IrLexer lexer) {
    TypeParser types = new TypeParser(lexer, module);
    return new MetadataParser(lexer, types, new ConstantParser(lexer, module, types), scope);
  }
}
