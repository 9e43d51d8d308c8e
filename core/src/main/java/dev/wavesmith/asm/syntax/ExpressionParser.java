package dev.wavesmith.asm.syntax;

import dev.wavesmith.mc.Evaluator;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Function;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Specifier;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses expressions by precedence climbing. Numbers are folded on the way without allocating: a
 * method that returns null has found a number, and left it in {@link #constant()}.
 */
public final class ExpressionParser {
  private static final @Nullable Operator[] OPERATORS = new Operator[Token.COUNT];

  static {
    OPERATORS[Token.PIPE_PIPE] = Operator.LOGICAL_OR;
    OPERATORS[Token.AMPERSAND_AMPERSAND] = Operator.LOGICAL_AND;
    OPERATORS[Token.EQUAL_EQUAL] = Operator.EQUAL;
    OPERATORS[Token.NOT_EQUAL] = Operator.NOT_EQUAL;
    OPERATORS[Token.LESS] = Operator.LESS;
    OPERATORS[Token.LESS_EQUAL] = Operator.LESS_OR_EQUAL;
    OPERATORS[Token.GREATER] = Operator.GREATER;
    OPERATORS[Token.GREATER_EQUAL] = Operator.GREATER_OR_EQUAL;
    OPERATORS[Token.PLUS] = Operator.ADD;
    OPERATORS[Token.MINUS] = Operator.SUBTRACT;
    OPERATORS[Token.PIPE] = Operator.OR;
    OPERATORS[Token.EXCLAMATION] = Operator.OR_NOT;
    OPERATORS[Token.CARET] = Operator.XOR;
    OPERATORS[Token.AMPERSAND] = Operator.AND;
    OPERATORS[Token.STAR] = Operator.MULTIPLY;
    OPERATORS[Token.SLASH] = Operator.DIVIDE;
    OPERATORS[Token.PERCENT] = Operator.REMAINDER;
    OPERATORS[Token.LESS_LESS] = Operator.SHIFT_LEFT;
    OPERATORS[Token.GREATER_GREATER] = Operator.SHIFT_RIGHT;
  }

  private final Lexer lexer;
  private final Output output;
  private final LocalLabels localLabels;
  private final Limits limits;
  private final Evaluator evaluator;
  private @Nullable Formulas formulas;

  /** Where the steps of the current expression go, as long as all its parts are numbers. */
  private @Nullable Formula recording;

  private long constant;
  private int nesting;

  private boolean readUnresolved;

  /** Whether an operator was folded away, which an expression that stays must not show. */
  private boolean folded;

  /** Whether this is the second reading of such an expression, which keeps it as written. */
  private boolean keepsShape;

  /** The label that {@code .} stands for in the current expression. */
  private @Nullable Symbol here;

  ExpressionParser(Lexer lexer, Output output, LocalLabels localLabels, Limits limits) {
    this.lexer = lexer;
    this.output = output;
    this.localLabels = localLabels;
    this.limits = limits;
    this.evaluator = new Evaluator(limits);
  }

  /** The number that the last call found. */
  public long constant() {
    return constant;
  }

  /** Starts again to record what expressions depend on. */
  public void forgetReads() {
    readUnresolved = false;
  }

  /** Whether an expression has had any part that was not a number at once. */
  public boolean hasReadUnresolved() {
    return readUnresolved;
  }

  public Evaluator evaluator() {
    return evaluator;
  }

  /** Reads an expression. The distance between two labels does not count as a number here. */
  public @Nullable Expr parse() {
    if (lexer.kind == Token.INTEGER && endsExpression(lexer.bytes()[lexer.end])) {
      constant = lexer.value;
      lexer.next();
      return null;
    }
    return lexer.source().isExpansion() ? recallOrRead() : read(true);
  }

  private @Nullable Expr recallOrRead() {
    Formulas known = formulas != null ? formulas : new Formulas(lexer);
    formulas = known;
    Formula formula = known.recall();
    if (formula != null) {
      constant = formula.value;
      return null;
    }
    recording = known.isWorthKeeping() ? new Formula() : null;
    try {
      Expr expr = read(true);
      if (recording != null) {
        known.keep(recording);
      }
      return expr;
    } finally {
      recording = null;
    }
  }

  private static boolean endsExpression(byte next) {
    return next == '\n' || next == ',' || next == ']' || next == ':' || next == ')';
  }

  /** Reads one operand with its signs, but no binary operator: what {@code |x|} may hold. */
  public @Nullable Expr parsePrimary() {
    return read(false);
  }

  /** Reads an expression, and returns a number as an expression too. */
  public Expr parseExpr() {
    return orConstant(parse());
  }

  /** Reads an expression whose value must be known now. */
  public long parseAbsolute() {
    int start = lexer.start;
    Expr expr = parse();
    if (expr == null) {
      return constant;
    }
    if (!evaluator.isAbsolute(expr)) {
      throw lexer.error(start, "expected absolute expression", whyNotAbsolute(expr));
    }
    return evaluator.value();
  }

  /** A hint for an expression that had to be a number. */
  public @Nullable String whyNotAbsolute(Expr expr) {
    Symbol undefined = expr.firstUndefined();
    return undefined == null
        ? evaluator.whyUndefined(expr)
        : "'" + undefined.name() + "' has no value at this point";
  }

  private @Nullable Expr read(boolean whole) {
    int start = lexer.start;
    nesting = 0;
    folded = false;
    keepsShape = false;
    here = null;
    Expr expr = whole ? expression() : fold(primary());
    if (expr != null && folded) {
      lexer.rewind(start);
      keepsShape = true;
      expr = whole ? expression() : fold(primary());
    }
    return expr;
  }

  private @Nullable Expr expression() {
    Expr expr = operations(primary(), 1);
    if (lexer.kind == Token.AT) {
      recording = null;
      expr = withTrailingSpecifier(orConstant(expr));
    }
    return fold(expr);
  }

  private @Nullable Expr fold(@Nullable Expr expr) {
    if (expr == null) {
      return null;
    }
    readUnresolved = true;
    if (evaluator.isConstant(expr)) {
      constant = evaluator.value();
      return null;
    }
    return expr;
  }

  private Expr orConstant(@Nullable Expr expr) {
    return expr != null ? expr : Expr.of(constant);
  }

  /** Applies to {@code first} the following operators of at least the given precedence. */
  private @Nullable Expr operations(@Nullable Expr first, int precedence) {
    Expr left = first;
    Operator operator = OPERATORS[lexer.kind];
    while (operator != null && operator.precedence() >= precedence) {
      long leftValue = constant;
      lexer.next();
      Expr right = primary();
      Operator following = OPERATORS[lexer.kind];
      if (following != null && following.precedence() > operator.precedence()) {
        right = operations(right, operator.precedence() + 1);
      }
      if (left == null && right == null && !keepsShape && operator.isDefinedFor(constant)) {
        constant = operator.apply(leftValue, constant);
        folded = true;
        if (recording != null) {
          recording.apply(operator);
        }
      } else {
        recording = null;
        left = Expr.binary(left != null ? left : Expr.of(leftValue), operator, orConstant(right));
      }
      operator = OPERATORS[lexer.kind];
    }
    return left;
  }

  private @Nullable Expr primary() {
    if (lexer.kind == Token.IDENTIFIER) {
      Word name = lexer.word;
      int start = lexer.start;
      lexer.next();
      Symbol symbol = name.symbol;
      if (symbol != null && symbol.isConstant() && lexer.kind != Token.LEFT_PAREN) {
        constant = symbol.constant();
        if (recording != null) {
          recording.push(name);
        }
        return null;
      }
      return named(name, start);
    }
    if (lexer.kind == Token.INTEGER) {
      int start = lexer.start;
      number(lexer.value);
      return lexer.kind == Token.IDENTIFIER ? localLabel(start) : null;
    }
    if (++nesting > limits.maxNesting()) {
      throw limits.tooDeep(lexer.at(lexer.start), "expressions");
    }
    Expr expr = compound();
    nesting--;
    return expr;
  }

  /** Passes a token that has this value. */
  private void number(long value) {
    constant = value;
    if (recording != null) {
      recording.push(value);
    }
    lexer.next();
  }

  private @Nullable Expr compound() {
    return switch (lexer.kind) {
      case Token.LEFT_PAREN -> enclosed(Token.RIGHT_PAREN, "expected ')'");
      case Token.LEFT_BRACKET ->
          enclosed(Token.RIGHT_BRACKET, "expected ']' in brackets expression");
      case Token.MINUS, Token.PLUS, Token.TILDE, Token.EXCLAMATION -> unary();
      case Token.REAL -> {
        number(Double.doubleToRawLongBits(lexer.real));
        yield null;
      }
      case Token.DOT -> {
        lexer.next();
        recording = null;
        here = here != null ? here : output.here();
        yield Expr.of(here);
      }
      case Token.STRING, Token.DOLLAR, Token.AT -> unusualName();
      case Token.BIG_INTEGER -> throw lexer.error("literal value out of range for directive");
      case Token.ERROR -> throw lexer.malformed();
      case Token.STAR -> throw lexer.error("invalid token in expression");
      default -> throw lexer.error("unknown token in expression");
    };
  }

  private @Nullable Expr enclosed(int closing, String message) {
    lexer.next();
    Expr expr = expression();
    lexer.expect(closing, message);
    return expr;
  }

  private @Nullable Expr unary() {
    char operator = (char) lexer.bytes()[lexer.start];
    lexer.next();
    Expr operand = primary();
    if (operand != null || keepsShape) {
      return Expr.unary(operator, orConstant(operand));
    }
    constant = Expr.Unary.apply(operator, constant);
    folded = true;
    if (recording != null) {
      recording.applyUnary(operator);
    }
    return null;
  }

  private @Nullable Expr localLabel(int start) {
    boolean backward = lexer.is("b");
    if (!backward && !lexer.is("f")) {
      return null;
    }
    recording = null;
    Span span = lexer.at(start);
    Symbol label =
        backward ? localLabels.backward(constant, span) : localLabels.forward(constant, span);
    lexer.next();
    return Expr.of(label);
  }

  private @Nullable Expr unusualName() {
    recording = null;
    int start = lexer.start;
    boolean quoted = lexer.kind == Token.STRING;
    Word name = Parser.acceptName(lexer);
    if (name == null || name.bytes().length == 0) {
      throw lexer.error(
          start, name == null ? "invalid token in expression" : "expected a symbol reference");
    }
    if (!quoted) {
      return named(name, start);
    }
    return reference(name, lexer.accept(Token.AT) ? parseSpecifier() : null);
  }

  /** A function call or a symbol, whose name has been read. */
  private @Nullable Expr named(Word name, int start) {
    recording = null;
    Function function = lexer.kind == Token.LEFT_PAREN ? Function.named(name.text()) : null;
    if (function != null) {
      return call(function, start);
    }
    int at = name.text().indexOf('@');
    if (at <= 0 || at == name.text().length() - 1) {
      return reference(name, null);
    }
    return reference(
        lexer.word(start, start + at), specifier(name.text().substring(at + 1), start + at + 1));
  }

  private @Nullable Expr reference(Word name, @Nullable Specifier specifier) {
    Symbol symbol = Parser.symbol(name, output.symbols());
    if (symbol.isConstant() && specifier == null) {
      constant = symbol.constant();
      return null;
    }
    return Expr.of(symbol, specifier);
  }

  private Specifier parseSpecifier() {
    if (lexer.kind != Token.IDENTIFIER) {
      throw lexer.error("unexpected symbol modifier following '@'");
    }
    Specifier specifier = specifier(lexer.word.text(), lexer.start);
    lexer.next();
    return specifier;
  }

  private Specifier specifier(String text, int start) {
    Specifier specifier = Specifier.named(text);
    if (specifier == null) {
      throw lexer.error(start, "invalid variant '" + text + "'");
    }
    return specifier;
  }

  /** Reads the specifier of {@code (a + 4)@rel32@lo}, which belongs to the symbols before it. */
  private Expr withTrailingSpecifier(Expr expr) {
    lexer.next();
    int start = lexer.start;
    Specifier specifier = parseSpecifier();
    Expr specified = expr.withSpecifier(specifier);
    if (specified == expr) {
      throw lexer.error(
          start, "invalid modifier '" + specifier.spelling() + "' (no symbols present)");
    }
    return specified;
  }

  private Expr call(Function function, int start) {
    if (++nesting > limits.maxNesting()) {
      throw limits.tooDeep(lexer.at(start), "expressions");
    }
    String what = function.spelling() + " expression";
    List<Expr> arguments = new ArrayList<>();
    lexer.next();
    do {
      if (lexer.accept(Token.RIGHT_PAREN)) {
        throw lexer.error((arguments.isEmpty() ? "empty " : "mismatch of commas in ") + what);
      }
      arguments.add(orConstant(expression()));
    } while (lexer.accept(Token.COMMA));
    lexer.expect(Token.RIGHT_PAREN, "unexpected token in " + what);
    if (function.arity() != 0 && arguments.size() != function.arity()) {
      throw lexer.error(start, function.spelling() + " takes " + function.arity() + " arguments");
    }
    nesting--;
    return Expr.call(function, output.target(), arguments);
  }
}
