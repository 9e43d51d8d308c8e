package dev.wavesmith.ir;

import dev.wavesmith.ir.IrConstant.Kind;
import dev.wavesmith.ir.IrLexer.Token;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads IR constants and the addresses of globals. */
final class ConstantParser {
  private static final int MAX_SPLAT = 1 << 16;

  private final IrLexer lexer;
  private final IrModule module;
  private final TypeParser types;

  ConstantParser(IrLexer lexer, IrModule module, TypeParser types) {
    this.lexer = lexer;
    this.module = module;
    this.types = types;
  }

  /** Whether a constant may start at the current token. */
  boolean atConstant() {
    return switch (lexer.token) {
      case GLOBAL, INTEGER, FLOAT -> true;
      case WORD -> lexer.word.startsConstant;
      default -> lexer.is('<') || lexer.is('[') || lexer.is('{');
    };
  }

  IrValue typedConstant() {
    return constant(types.type());
  }

  IrValue constant(IrType type) {
    if (!atConstant()) {
      throw lexer.error("expected value token");
    }
    lexer.enter();
    IrValue value =
        switch (lexer.token) {
          case GLOBAL -> global();
          case INTEGER -> integer(type, lexer.text(), 10);
          case FLOAT -> floating(type);
          case WORD ->
              lexer.word.isHexInteger
                  ? integer(type, lexer.text().substring(3), 16)
                  : lexer.word.isFloat ? floating(type) : keyword(type);
          default -> aggregate(type);
        };
    lexer.leave();
    return value;
  }

  GlobalValue global() {
    GlobalValue global =
        lexer.isNumbered() ? module.global(lexer.number()) : module.global(lexer.text());
    if (global == null) {
      throw lexer.error("use of undefined value '@" + lexer.text() + "'");
    }
    lexer.next();
    return global;
  }

  private IrConstant integer(IrType type, String digits, int radix) {
    if (type.kind() != IrType.Kind.INTEGER) {
      throw lexer.error("integer constant must have integer type");
    }
    BigInteger value = number(digits, radix);
    lexer.next();
    IrConstant constant = new IrConstant(Kind.INTEGER, type, "");
    constant.bits = value;
    return constant;
  }

  private BigInteger number(String digits, int radix) {
    try {
      return digits.length() < 16
          ? BigInteger.valueOf(Long.parseLong(digits, radix))
          : new BigInteger(digits, radix);
    } catch (NumberFormatException malformed) {
      throw lexer.error("expected value token");
    }
  }

  private IrConstant floating(IrType type) {
    BigInteger bits =
        type.kind() == IrType.Kind.FLOAT ? new FloatLiteral(lexer, type).bits() : null;
    if (bits == null) {
      throw lexer.error("floating point constant invalid for type");
    }
    lexer.next();
    IrConstant constant = new IrConstant(Kind.FLOAT, type, "");
    constant.bits = bits;
    return constant;
  }

  private IrValue keyword(IrType type) {
    String word = lexer.text();
    if (word.equals("true") || word.equals("false")) {
      return integer(type, word.equals("true") ? "1" : "0", 10);
    }
    lexer.next();
    return switch (word) {
      case "null", "none" -> new IrConstant(Kind.ZERO, type, word);
      case "zeroinitializer" ->
          new IrConstant(Kind.ZERO, type, type.kind() == IrType.Kind.POINTER ? "null" : word);
      case "undef" -> new IrConstant(Kind.UNDEF, type, word);
      case "poison" -> IrConstant.poison(type);
      case "c" -> string(type);
      case "splat" -> splat(type);
      case "dso_local_equivalent", "no_cfi" -> global();
      case "blockaddress" -> blockAddress(type);
      default -> expression(type, word);
    };
  }

  private IrConstant string(IrType type) {
    String bytes = lexer.take(Token.STRING, "string");
    IrConstant constant = new IrConstant(Kind.STRING, type, "");
    constant.text = bytes;
    return constant;
  }

  private IrConstant splat(IrType type) {
    if (type.kind() != IrType.Kind.VECTOR || type.count() > MAX_SPLAT) {
      throw lexer.error("vector constant must have vector type");
    }
    lexer.expect('(');
    IrValue element = typedConstant();
    lexer.expect(')');
    IrConstant constant = new IrConstant(Kind.AGGREGATE, type, "splat");
    constant.operands = Collections.nCopies((int) type.count(), element);
    return constant;
  }

  private IrConstant blockAddress(IrType type) {
    IrConstant constant =
        new IrConstant(Kind.EXPRESSION, type, "blockaddress(" + lexer.skipBrackets().text() + ")");
    constant.text = "blockaddress";
    return constant;
  }

  private IrConstant aggregate(IrType type) {
    boolean angled = lexer.accept('<');
    char close = lexer.accept('{') ? '}' : !angled && lexer.accept('[') ? ']' : '>';
    IrConstant constant = new IrConstant(Kind.AGGREGATE, type, "");
    constant.operands = lexer.is(close) ? List.of() : operands();
    lexer.expect(close);
    if (angled && close != '>') {
      lexer.expect('>');
    }
    return constant;
  }

  private IrValue expression(IrType type, String opcode) {
    StringBuilder words = new StringBuilder(opcode);
    while (lexer.token == Token.WORD) {
      String flag = lexer.take();
      words
          .append(' ')
          .append(flag)
          .append(flag.equals("inrange") ? "(" + lexer.skipBrackets().text() + ")" : "");
    }
    IrConstant constant = new IrConstant(Kind.EXPRESSION, type, words.toString());
    constant.text = opcode;
    lexer.expect('(');
    if (opcode.equals("getelementptr")) {
      constant.elementType = types.type();
      lexer.expect(',');
    }
    constant.operands = operands();
    if (lexer.accept("to")) {
      types.type();
    }
    lexer.expect(')');
    IrValue first = constant.operands.get(0);
    return first.type().equals(type) && changesNothing(constant) ? first : constant;
  }

  /** Whether an expression is just its first operand, as LLVM finds while it reads one. */
  private static boolean changesNothing(IrConstant expression) {
    for (IrValue operand : expression.operands.subList(1, expression.operands.size())) {
      if (!(operand instanceof IrConstant index)
          || index.bits.signum() != 0
          || !index.operands.isEmpty()) {
        return false;
      }
    }
    return expression.text.equals("bitcast") || expression.text.equals("getelementptr");
  }

  private List<IrValue> operands() {
    List<IrValue> values = new ArrayList<>();
    do {
      values.add(typedConstant());
    } while (lexer.accept(','));
    return Collections.unmodifiableList(values);
  }
}
