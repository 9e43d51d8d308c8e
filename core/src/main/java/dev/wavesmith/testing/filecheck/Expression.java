package dev.wavesmith.testing.filecheck;

import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Span;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A numeric expression of unbounded integers. */
sealed interface Expression {
  Span span();

  /**
   * The value, or null if there is none. Each undefined variable is added to {@code problems}; a
   * division by zero adds nothing.
   */
  @Nullable BigInteger evaluate(Variables variables, List<Diagnostic> problems);

  /** The format that the expression inherits from its variables, if it has any. */
  @Nullable NumberFormat implicitFormat();

  static Diagnostic undefined(Span name) {
    return Diagnostic.error(name, "undefined variable: " + name.text());
  }

  record Constant(Span span, BigInteger value, @Nullable NumberFormat implicitFormat)
      implements Expression {
    @Override
    public BigInteger evaluate(Variables variables, List<Diagnostic> problems) {
      return value;
    }
  }

  record Variable(Span span, NumberFormat implicitFormat) implements Expression {
    @Override
    public @Nullable BigInteger evaluate(Variables variables, List<Diagnostic> problems) {
      String name = span.text();
      BigInteger value = variables.numbers(name).get(name);
      if (value == null) {
        problems.add(undefined(span));
      }
      return value;
    }
  }

  record Call(Span span, String function, Expression left, Expression right) implements Expression {
    static final List<String> FUNCTIONS = List.of("add", "sub", "mul", "div", "min", "max");

    @Override
    public @Nullable BigInteger evaluate(Variables variables, List<Diagnostic> problems) {
      BigInteger first = left.evaluate(variables, problems);
      BigInteger second = right.evaluate(variables, problems);
      if (first == null || second == null) {
        return null;
      }
      return switch (function) {
        case "add" -> first.add(second);
        case "sub" -> first.subtract(second);
        case "mul" -> first.multiply(second);
        case "div" -> second.signum() == 0 ? null : first.divide(second);
        case "min" -> first.min(second);
        default -> first.max(second);
      };
    }

    @Override
    public @Nullable NumberFormat implicitFormat() {
      NumberFormat first = left.implicitFormat();
      NumberFormat second = right.implicitFormat();
      if (first != null && second != null && !first.equals(second)) {
        throw new InputError(
            span,
            "implicit format conflict between '%s' (%s) and '%s' (%s), need an explicit format specifier"
                .formatted(left.span().text(), first, right.span().text(), second));
      }
      return first != null ? first : second;
    }
  }
}
