package dev.wavesmith.object.descriptor;

import dev.wavesmith.mc.Evaluator;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Function;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * Shortens an expression for printing. It tracks which bits are known, so that a field which no
 * symbol touches prints as a number even though its word is symbolic.
 */
public final class Simplifier {
  /** LLVM tracks no bits below this depth, and what it prints shows that. */
  private static final int KNOWN_DEPTH = 16;

  /** Deeper than any chain of fields; what lies below is left as it is. */
  private static final int MAX_DEPTH = 128;

  /** An expression, with the bits of its value that are sure to be 0 and sure to be 1. */
  private record Known(Expr expr, long zeros, long ones) {
    boolean isConstant() {
      return (zeros | ones) == -1;
    }

    boolean is(long value) {
      return isConstant() && ones == value;
    }
  }

  private final Evaluator evaluator;

  public Simplifier(Limits limits) {
    evaluator = new Evaluator(limits);
  }

  public Expr simplify(Expr expr) {
    return evaluator.isConstant(expr) ? Expr.of(evaluator.value()) : visit(expr, 0).expr();
  }

  private Known visit(Expr expr, int depth) {
    if (evaluator.isConstant(expr)) {
      long value = evaluator.value();
      // A mask reads better as ~62 than as -63.
      Expr number = expr instanceof Expr.Unary ? expr : Expr.of(value);
      return depth > KNOWN_DEPTH ? new Known(number, 0, 0) : new Known(number, ~value, value);
    }
    Known known = depth == MAX_DEPTH ? new Known(expr, 0, 0) : visitParts(expr, depth + 1);
    return known.isConstant()
        ? new Known(Expr.of(known.ones()), known.zeros(), known.ones())
        : known;
  }

  private Known visitParts(Expr expr, int depth) {
    if (expr instanceof Expr.Binary binary) {
      return combine(visit(binary.left, depth), binary.operator, visit(binary.right, depth));
    }
    if (expr instanceof Expr.Unary unary) {
      Known operand = visit(unary.operand, depth);
      Expr result = Expr.unary(unary.operator, operand.expr());
      return unary.operator == '~'
          ? new Known(result, /* zeros= */ operand.ones(), /* ones= */ operand.zeros())
          : new Known(result, 0, 0);
    }
    if (expr instanceof Expr.Call call
        && (call.function == Function.MAX || call.function == Function.OR)) {
      List<Expr> arguments = new ArrayList<>();
      long zeros = -1;
      for (Expr argument : call.arguments) {
        Known known = visit(argument, depth);
        arguments.add(known.expr());
        zeros &= known.zeros();
      }
      return new Known(Expr.call(call.function, call.target, arguments), zeros, 0);
    }
    Expr value = expr instanceof Expr.Reference reference ? reference.symbol.value() : null;
    Known known =
        value == null || depth > KNOWN_DEPTH ? new Known(expr, 0, 0) : visit(value, depth);
    return new Known(expr, known.zeros(), known.ones());
  }

  private static Known combine(Known left, Operator operator, Known right) {
    long identity = operator == Operator.MULTIPLY ? 1 : 0;
    boolean commutes =
        operator == Operator.ADD || operator == Operator.OR || operator == Operator.MULTIPLY;
    boolean shifts = operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT;
    if (commutes && left.is(identity)) {
      return right;
    }
    if ((right.is(identity) && (commutes || shifts || operator == Operator.SUBTRACT))
        || (shifts && left.is(0))) {
      return left;
    }
    Expr result = Expr.binary(left.expr(), operator, right.expr());
    if (left.isConstant() && right.isConstant() && operator.isDefinedFor(right.ones())) {
      long value = operator.apply(left.ones(), right.ones());
      return new Known(result, ~value, value);
    }
    if (shifts && right.isConstant()) {
      long maybeOnes = operator.apply(~left.zeros(), right.ones());
      return new Known(result, ~maybeOnes, operator.apply(left.ones(), right.ones()));
    }
    if (operator == Operator.AND) {
      return new Known(result, left.zeros() | right.zeros(), left.ones() & right.ones());
    }
    if (operator == Operator.OR) {
      return new Known(result, left.zeros() & right.zeros(), left.ones() | right.ones());
    }
    return new Known(result, 0, 0);
  }
}
