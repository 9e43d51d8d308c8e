package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import dev.wavesmith.ir.Metadata.Kind;
import java.util.ArrayList;
import java.util.List;

/** Reads metadata. Specialised nodes are read as lists of fields, whatever their name. */
final class MetadataParser {
  private final IrLexer lexer;
  private final TypeParser types;
  private final ConstantParser constants;
  private final MetadataScope scope;

  MetadataParser(IrLexer lexer, TypeParser types, ConstantParser constants, MetadataScope scope) {
    this.lexer = lexer;
    this.types = types;
    this.constants = constants;
    this.scope = scope;
  }

  boolean atNode() {
    return lexer.token == Token.METADATA_ID
        || lexer.token == Token.METADATA_NAME
        || lexer.is('!')
        || lexer.is("distinct");
  }

  /** Reads {@code !N = ...}. */
  void definition() {
    if (lexer.token != Token.METADATA_ID) {
      throw lexer.error("expected a metadata node");
    }
    Metadata node = scope.reference(lexer);
    if (node.kind != Kind.UNDEFINED) {
      throw lexer.error("Metadata id is already used");
    }
    lexer.next();
    lexer.expect('=');
    content(node);
  }

  /** Reads a reference to a node, or a node or string written in place. */
  Metadata node() {
    if (lexer.token == Token.METADATA_ID) {
      Metadata node = scope.reference(lexer);
      lexer.next();
      return node;
    }
    return content(new Metadata(Kind.UNDEFINED));
  }

  private Metadata content(Metadata node) {
    lexer.enter();
    node.distinct = lexer.accept("distinct");
    if (lexer.token == Token.METADATA_NAME) {
      node.kind = Kind.SPECIALIZED;
      node.text = lexer.take();
      lexer.expect('(');
      elements(node, ')');
    } else if (!lexer.accept('!')) {
      throw lexer.error("expected metadata operand");
    } else if (lexer.token == Token.STRING) {
      node.kind = Kind.STRING;
      node.text = lexer.take();
    } else {
      node.kind = Kind.TUPLE;
      lexer.expect('{');
      elements(node, '}');
    }
    lexer.leave();
    return node;
  }

  private void elements(Metadata node, char close) {
    List<Metadata> operands = new ArrayList<>();
    List<String> names = new ArrayList<>();
    if (!lexer.is(close)) {
      do {
        names.add(lexer.token == Token.LABEL ? lexer.take() : "");
        operands.add(operand());
      } while (lexer.accept(','));
    }
    lexer.expect(close);
    node.operands = List.copyOf(operands);
    node.fieldNames = node.kind == Kind.SPECIALIZED ? List.copyOf(names) : List.of();
  }

  /** Reads anything that a tuple, a field or a debug record may hold. */
  Metadata operand() {
    if (atNode()) {
      return node();
    }
    int start = lexer.start;
    Metadata operand = new Metadata(Kind.LITERAL);
    if (lexer.token == Token.STRING) {
      operand.kind = Kind.STRING;
      operand.text = lexer.take();
    } else if (types.atType()) {
      IrType type = types.type();
      if (lexer.token == Token.LOCAL) {
        lexer.next();
        operand.text = lexer.since(start).text();
      } else {
        operand.kind = Kind.VALUE;
        operand.value = constants.constant(type);
      }
    } else if (lexer.token == Token.WORD || lexer.token == Token.INTEGER) {
      operand.text = lexer.take();
      while (lexer.accept('|')) {
        operand.text += " | " + lexer.take();
      }
    } else {
      throw lexer.error("expected metadata operand");
    }
    return operand;
  }
}
