package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the inside of {@code [[#%FORMAT, NAME: == EXPRESSION]]}, where every part is optional. */
final class NumericParser {
  private static final String BAD_FORMAT = "invalid matching format specification in expression";
  private static final String MISSING_OPERAND = "missing operand in expression";

  /** A block that defines {@code name} if it has one, and matches any number without a value. */
  record Block(NumberFormat format, @Nullable String name, @Nullable Expression value) {}

  private final Cursor in;
  private final Variables variables;
  private final int line;
  private final Limits limits;
  private int precision;
  private int depth;

  NumericParser(Cursor in, Variables variables, int line, Limits limits) {
    this.in = in;
    this.variables = variables;
    this.line = line;
    this.limits = limits;
  }

  /** Passes a variable's name, with its {@code $} or {@code @}, and returns where it stood. */
  static Span name(Cursor in) {
    int start = in.position;
    String sort = in.accept("@") ? "pseudo " : in.accept("$") ? "global " : "";
    if (in.atEnd()) {
      throw in.error("empty " + sort + "variable name");
    }
    if (!Cursor.isNamePart(in.peek()) || Character.isDigit(in.peek())) {
      throw new InputError(in.source.span(start, in.end), "invalid variable name");
    }
    while (Cursor.isNamePart(in.peek())) {
      in.position++;
    }
    return in.source.span(start, in.position);
  }

  Block block() {
    NumberFormat format = null;
    if (in.find(",") < in.find("(")) {
      format = format(in.take(in.find(",")).skipBlanks().trimEnd());
      in.accept(",");
    }
    Cursor definition = null;
    if (in.find(":") < in.end) {
      definition = in.take(in.find(":"));
      in.accept(":");
    }
    boolean constrained = in.skipBlanks().accept("==");
    Expression value = null;
    if (!in.skipBlanks().atEnd()) {
      in.trimEnd();
      value = sum(!constrained, "");
    } else if (constrained) {
      throw in.error("empty numeric expression should not have a constraint");
    }
    if (format == null && value != null) {
      format = value.implicitFormat();
    }
    if (format == null) {
      format = new NumberFormat('u', precision, false);
    }
    return new Block(format, definition == null ? null : declare(definition, format), value);
  }

  /** The older {@code [[@LINE]]}, {@code [[@LINE+N]]} or {@code [[@LINE-N]]}. */
  Block lineBlock() {
    int start = in.position;
    Expression value = variable(name(in));
    if (!in.atEnd()) {
      String function = operator();
      Expression offset = literal(false, false);
      value = new Expression.Call(in.source.span(start, in.position), function, value, offset);
    }
    if (!in.atEnd()) {
      throw new InputError(
          in.span(), "unexpected characters at end of expression '" + in.span().text() + "'");
    }
    return new Block(NumberFormat.UNSIGNED, null, value);
  }

  private @Nullable NumberFormat format(Cursor text) {
    if (!text.accept("%")) {
      throw new InputError(text.span(), BAD_FORMAT);
    }
    Span flag = text.source.at(text.position);
    boolean prefixed = text.accept("#");
    if (text.accept(".")) {
      String digits = text.digits(10);
      if (digits.isEmpty() || new BigInteger(digits).bitLength() > Short.SIZE) {
        throw new InputError(text.span(), "invalid precision in format specifier");
      }
      precision = Integer.parseInt(digits);
    }
    int conversion = text.peek();
    if (conversion >= 0 && "udxX".indexOf(conversion) < 0) {
      throw text.error("invalid format specifier in expression");
    }
    if (prefixed && conversion != 'x' && conversion != 'X') {
      throw new InputError(flag, "alternate form only supported for hex values");
    }
    if (conversion < 0) {
      return null;
    }
    text.position++;
    if (!text.skipBlanks().atEnd()) {
      throw new InputError(text.span(), BAD_FORMAT);
    }
    return new NumberFormat((char) conversion, precision, prefixed);
  }

  private String declare(Cursor definition, NumberFormat format) {
    Span place = name(definition.skipBlanks());
    String name = place.text();
    if (name.startsWith("@")) {
      throw new InputError(place, "definition of pseudo numeric variable unsupported");
    }
    if (variables.stringNames.contains(name)) {
      throw new InputError(place, "string variable with name '" + name + "' already exists");
    }
    if (!definition.skipBlanks().atEnd()) {
      throw new InputError(definition.span(), "unexpected characters after numeric variable name");
    }
    Variables.Declaration earlier =
        variables.numberDeclarations.putIfAbsent(name, new Variables.Declaration(format, line));
    if (earlier != null && !earlier.format().equals(format)) {
      throw definition.error("format different from previous variable definition");
    }
    return name;
  }

  /** Operands joined by {@code +} and {@code -}, up to the end or one of {@code closers}. */
  private Expression sum(boolean mayBeConstraint, String closers) {
    int start = in.position;
    if (++depth > limits.maxNesting()) {
      throw limits.tooDeep(in.source.at(start), "expressions");
    }
    Expression sum = operand(mayBeConstraint);
    while (!in.skipBlanks().atEnd() && closers.indexOf(in.peek()) < 0) {
      String function = operator();
      Expression right = operand(false);
      sum = new Expression.Call(in.source.span(start, in.position), function, sum, right);
    }
    depth--;
    return sum;
  }

  private String operator() {
    if (in.peek() != '+' && in.peek() != '-') {
      throw in.error("unsupported operation '" + (char) in.peek() + "'");
    }
    String function = in.peek() == '+' ? "add" : "sub";
    in.position++;
    requireOperand();
    return function;
  }

  private void requireOperand() {
    if (in.skipBlanks().atEnd()) {
      throw in.error(MISSING_OPERAND);
    }
  }

  private Expression operand(boolean mayBeConstraint) {
    if (in.accept("(")) {
      requireOperand();
      Expression inner = sum(false, ")");
      if (!in.accept(")")) {
        throw in.error("missing ')' at end of nested expression");
      }
      return inner;
    }
    int start = in.position;
    Span name;
    try {
      name = name(in);
    } catch (InputError notAName) {
      in.position = start;
      return literal(true, mayBeConstraint);
    }
    if (in.skipBlanks().accept("(")) {
      return call(name);
    }
    in.position = name.end();
    return variable(name);
  }

  private Expression call(Span name) {
    String function = name.text();
    if (!Expression.Call.FUNCTIONS.contains(function)) {
      throw new InputError(name, "call to undefined function '" + function + "'");
    }
    List<Expression> arguments = new ArrayList<>();
    boolean more = !in.skipBlanks().atEnd() && in.peek() != ')';
    while (more) {
      if (in.peek() == ',' || in.peek() == ')') {
        throw new InputError(in.span(), "missing argument");
      }
      arguments.add(sum(false, ",)"));
      more = in.accept(",") && !in.skipBlanks().atEnd();
    }
    if (!in.accept(")")) {
      throw in.error("missing ')' at end of call expression");
    }
    if (arguments.size() != 2) {
      throw new InputError(
          name, "function '" + function + "' takes 2 arguments but " + arguments.size() + " given");
    }
    Span whole = in.source.span(name.start(), in.position);
    return new Expression.Call(whole, function, arguments.get(0), arguments.get(1));
  }

  private Expression variable(Span place) {
    String name = place.text();
    if (name.equals("@LINE") && line != Variables.NO_LINE) {
      return new Expression.Constant(place, BigInteger.valueOf(line), NumberFormat.UNSIGNED);
    }
    if (name.startsWith("@") && !name.equals("@LINE")) {
      throw new InputError(place, "invalid pseudo numeric variable '" + name + "'");
    }
    // A use before any definition makes the variable unsigned.
    Variables.Declaration unsigned =
        new Variables.Declaration(NumberFormat.UNSIGNED, Variables.NO_LINE);
    Variables.Declaration declaration = variables.numberDeclarations.putIfAbsent(name, unsigned);
    if (declaration != null && declaration.line() == line && line != Variables.NO_LINE) {
      throw new InputError(
          place, "numeric variable '" + name + "' defined earlier in the same CHECK directive");
    }
    return new Expression.Variable(place, (declaration == null ? unsigned : declaration).format());
  }

  private Expression literal(boolean anyRadix, boolean mayBeConstraint) {
    Span rest = in.span();
    boolean negative = in.accept("-");
    int radix = anyRadix ? radix() : 10;
    String digits = in.digits(radix);
    if (digits.isEmpty()) {
      throw new InputError(
          rest, "invalid " + (mayBeConstraint ? "matching constraint or " : "") + "operand format");
    }
    BigInteger value = new BigInteger(digits, radix);
    return new Expression.Constant(
        in.source.span(rest.start(), in.position), negative ? value.negate() : value, null);
  }

  private int radix() {
    if (in.accept("0x") || in.accept("0X")) {
      return 16;
    }
    if (in.accept("0b") || in.accept("0B")) {
      return 2;
    }
    if (in.accept("0o")) {
      return 8;
    }
    if (in.accept("0")) {
      if (Character.isDigit(in.peek())) {
        return 8;
      }
      in.position--;
    }
    return 10;
  }
}
