package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import dev.wavesmith.ir.IrWord.Keyword;
import java.util.ArrayList;
import java.util.List;

/** Reads IR types. A typed pointer of older releases becomes an opaque one. */
final class TypeParser {
  private final IrLexer lexer;
  private final IrModule module;

  TypeParser(IrLexer lexer, IrModule module) {
    this.lexer = lexer;
    this.module = module;
  }

  /** Whether a type may start at the current token. */
  boolean atType() {
    return switch (lexer.token) {
      case WORD -> lexer.word.type != null || lexer.is(Keyword.PTR) || lexer.is(Keyword.TARGET);
      case LOCAL -> module.structs.containsKey(lexer.text());
      default -> lexer.is('<') || lexer.is('[') || lexer.is('{');
    };
  }

  IrType type() {
    IrType type = lexer.word.type;
    if (type != null) {
      lexer.next();
    } else {
      lexer.enter();
      type = compound();
      lexer.leave();
    }
    return lexer.is('*') || lexer.is('(') || lexer.is(Keyword.ADDRSPACE)
        ? withSuffixes(type)
        : type;
  }

  private IrType withSuffixes(IrType base) {
    lexer.enter();
    IrType type = base;
    while (true) {
      if (lexer.accept('*')) {
        type = IrType.pointer(0);
      } else if (lexer.is(Keyword.ADDRSPACE)) {
        type = IrType.pointer(addressSpace());
        lexer.expect('*');
      } else if (lexer.accept('(')) {
        List<IrType> members = list(')');
        members.add(0, type);
        type = IrType.function(members);
      } else {
        lexer.leave();
        return type;
      }
    }
  }

  /** Reads {@code addrspace(N)} if it is there. */
  int addressSpace() {
    if (!lexer.accept(Keyword.ADDRSPACE)) {
      return 0;
    }
    lexer.expect('(');
    int space;
    if (lexer.token == Token.STRING) {
      String symbolic = lexer.take();
      space =
          symbolic.equals("A")
              ? AddressSpace.PRIVATE
              : symbolic.equals("G") ? AddressSpace.GLOBAL : 0;
    } else if (lexer.number() >>> 24 != 0) {
      throw lexer.error("invalid address space, must be a 24-bit integer");
    } else {
      space = (int) lexer.takeNumber();
    }
    lexer.expect(')');
    return space;
  }

  private IrType compound() {
    if (lexer.accept(Keyword.PTR)) {
      return IrType.pointer(addressSpace());
    } else if (lexer.accept(Keyword.TARGET)) {
      return IrType.unsized("target(" + lexer.skipBrackets().text() + ")");
    } else if (lexer.accept('{')) {
      return IrType.struct(list('}'), false);
    } else if (lexer.accept('[')) {
      return sequence(']');
    } else if (lexer.accept('<')) {
      if (!lexer.accept('{')) {
        return sequence('>');
      }
      IrType packed = IrType.struct(list('}'), true);
      lexer.expect('>');
      return packed;
    }
    IrType type = lexer.token == Token.LOCAL ? module.structs.get(lexer.text()) : null;
    if (type == null) {
      throw lexer.error(
          lexer.token == Token.LOCAL
              ? "use of undefined type named '" + lexer.text() + "'"
              : "expected type");
    }
    lexer.next();
    return type;
  }

  private IrType sequence(char close) {
    long count = lexer.takeNumber();
    if (!lexer.accept("x")) {
      throw lexer.error("expected 'x' after element count");
    }
    IrType element = type();
    lexer.expect(close);
    return close == '>' ? IrType.vector(count, element) : IrType.array(count, element);
  }

  private List<IrType> list(char close) {
    List<IrType> types = new ArrayList<>();
    if (!lexer.is(close)) {
      do {
        types.add(lexer.accept("...") ? IrType.unsized("...") : type());
      } while (lexer.accept(','));
    }
    lexer.expect(close);
    return types;
  }
}
