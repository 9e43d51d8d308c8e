package dev.wavesmith.ir;

import dev.wavesmith.ir.IrLexer.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads IR types. A typed pointer of older releases becomes an opaque one. */
final class TypeParser {
  private static final int MAX_INTEGER_BITS = 1 << 23;

  private final IrLexer lexer;
  private final IrModule module;

  TypeParser(IrLexer lexer, IrModule module) {
    this.lexer = lexer;
    this.module = module;
  }

  /** Whether a type may start at the current token. */
  boolean atType() {
    return switch (lexer.token) {
      case WORD -> lexer.is("ptr") || lexer.is("target") || simple(lexer.text()) != null;
      case LOCAL -> module.structs.containsKey(lexer.text());
      default -> lexer.is('<') || lexer.is('[') || lexer.is('{');
    };
  }

  IrType type() {
    lexer.enter();
    IrType type = primary();
    while (true) {
      if (lexer.accept('*')) {
        type = IrType.pointer(0);
      } else if (lexer.is("addrspace")) {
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
    if (!lexer.accept("addrspace")) {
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

  private IrType primary() {
    if (lexer.accept("ptr")) {
      return IrType.pointer(addressSpace());
    } else if (lexer.accept("target")) {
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
    IrType type =
        lexer.token == Token.LOCAL
            ? module.structs.get(lexer.text())
            : lexer.token == Token.WORD ? simple(lexer.text()) : null;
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

  private static @Nullable IrType simple(String word) {
    return switch (word) {
      case "void" -> IrType.VOID;
      case "half" -> IrType.HALF;
      case "bfloat" -> IrType.BFLOAT;
      case "float" -> IrType.FLOAT;
      case "double" -> IrType.DOUBLE;
      case "fp128" -> IrType.floating(word, 128);
      case "label", "metadata", "token" -> IrType.unsized(word);
      default -> integer(word);
    };
  }

  private static @Nullable IrType integer(String word) {
    if (word.length() < 2 || word.length() > 8 || word.charAt(0) != 'i') {
      return null;
    }
    int bits = 0;
    for (int i = 1; i < word.length(); i++) {
      if (!Character.isDigit(word.charAt(i))) {
        return null;
      }
      bits = bits * 10 + word.charAt(i) - '0';
    }
    return bits == 0 || bits > MAX_INTEGER_BITS ? null : IrType.integer(bits);
  }
}
