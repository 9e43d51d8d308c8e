package dev.wavesmith.mc;

import dev.wavesmith.source.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Reduces an expression to {@code added - subtracted + constant}, as far as its symbols are known.
 * The result stays in this object until the next call.
 */
public final class Evaluator {
  /** How a variable's value came out, so that one evaluation visits each variable once. */
  static final class Memo {
    private @Nullable Object evaluation;
    private boolean inProgress;
    private boolean succeeded;
    private @Nullable Symbol added;
    private @Nullable Symbol subtracted;
    private @Nullable Specifier specifier;
    private long constant;
  }

  private static final int LONG_CHAIN = 16;

  private final Limits limits;
  private Object evaluation = new Object();
  private boolean usesDistances;
  private int nesting;
  private int deepest;
  private boolean dividesByZero;

  @Nullable Symbol added;
  @Nullable Symbol subtracted;
  @Nullable Specifier specifier;
  long constant;

  /** A variable that the last evaluation found to be defined by itself. */
  @Nullable Symbol cycle;

  public Evaluator(Limits limits) {
    this.limits = limits;
  }

  /** Whether the expression is a number, leaving aside the distances between labels. */
  public boolean isConstant(Expr expr) {
    return reduce(expr, false) && isNumber();
  }

  /** Whether the expression is a number, given the distances between labels known so far. */
  public boolean isAbsolute(Expr expr) {
    return reduce(expr, true) && isNumber();
  }

  /** The number that the last successful call found. */
  public long value() {
    return constant;
  }

  /** A hint for an expression that has no value because of its arithmetic. */
  public @Nullable String whyUndefined(Expr expr) {
    return !reduce(expr, true) && dividesByZero ? "it divides by zero" : null;
  }

  /** Whether the expression has the form that a relocation can take. */
  boolean isRelocatable(Expr expr) {
    return reduce(expr, true);
  }

  /**
   * An equal expression that is quick to evaluate. A loop around {@code x = x + 4} would otherwise
   * make a chain of definitions as long as the loop.
   */
  Expr shortened(Expr expr) {
    if (!reduce(expr, false)
        || deepest < LONG_CHAIN
        || specifier != null
        || !resolveAlias()
        || added == null) {
      return expr;
    }
    Expr base = subtracted == null ? Expr.of(added) : Expr.difference(added, subtracted);
    return Expr.binary(base, Operator.ADD, Expr.of(constant));
  }

  boolean isNumber() {
    return added == null && subtracted == null;
  }

  private boolean reduce(Expr expr, boolean withDistances) {
    evaluation = new Object();
    usesDistances = withDistances;
    nesting = 0;
    deepest = 0;
    cycle = null;
    dividesByZero = false;
    return visit(expr);
  }

  private boolean visit(Expr expr) {
    if (expr instanceof Expr.Reference reference) {
      return reference(reference);
    } else if (expr instanceof Expr.Constant number) {
      return number(number.value);
    } else if (expr instanceof Expr.Unary unary) {
      return visit(unary.operand) && unary(unary.operator);
    } else if (expr instanceof Expr.Call call) {
      return call(call);
    }
    Expr.Binary[] chain = ((Expr.Binary) expr).chain();
    boolean known = visit(chain[0].left);
    for (int index = 0; known && index < chain.length; index++) {
      known = applyTo(chain[index].operator, chain[index].right);
    }
    return known;
  }

  private boolean number(long value) {
    return result(null, null, null, value);
  }

  private boolean result(
      @Nullable Symbol plus, @Nullable Symbol minus, @Nullable Specifier suffix, long value) {
    added = plus;
    subtracted = minus;
    specifier = suffix;
    constant = value;
    return true;
  }

  private boolean reference(Expr.Reference reference) {
    Symbol symbol = reference.symbol;
    // The linker may replace a weak alias, so it does not stand for its target.
    boolean expands = symbol.variable && (symbol.binding != Elf.STB_WEAK || symbol.value == null);
    if (expands) {
      if (!variable(symbol)) {
        return false;
      }
      if (reference.specifier == null
          && (added == null || subtracted != null || !added.isLabel())) {
        return true;
      }
      if (reference.specifier != null && added != null && !added.isLabel()) {
        specifier = reference.specifier;
        return subtracted == null;
      }
    }
    return result(symbol, null, reference.specifier, 0);
  }

  /** Reduces the value of a variable to labels and undefined symbols. */
  boolean isRelocatable(Symbol variable) {
    boolean known = isRelocatable(Expr.of(0)) && variable(variable);
    return known && (added == null || !added.variable || resolveAlias());
  }

  /** Replaces an added variable, which is an alias of a label, by that label. */
  boolean resolveAlias() {
    Symbol minus = subtracted;
    Specifier suffix = specifier;
    long sum = constant;
    for (int steps = 0; added != null && added.variable; steps++) {
      if (steps > limits.maxNesting() || !variable(added) || subtracted != null) {
        return false;
      }
      sum += constant;
    }
    return result(added, minus, suffix, sum);
  }

  private boolean variable(Symbol symbol) {
    Expr value = symbol.value;
    if (value == null) {
      return number(symbol.constant);
    }
    Memo memo = symbol.memo;
    if (memo == null) {
      memo = new Memo();
      symbol.memo = memo;
    }
    if (memo.evaluation == evaluation) {
      cycle = memo.inProgress ? symbol : cycle;
      return memo.succeeded && result(memo.added, memo.subtracted, memo.specifier, memo.constant);
    }
    nesting += value.depth();
    deepest = Math.max(deepest, nesting);
    if (nesting > 4L * limits.maxNesting()) {
      throw limits.tooDeep(symbol.definition, "definitions of symbols");
    }
    memo.evaluation = evaluation;
    memo.inProgress = true;
    memo.succeeded = false;
    memo.succeeded = visit(value);
    memo.inProgress = false;
    memo.added = added;
    memo.subtracted = subtracted;
    memo.specifier = specifier;
    memo.constant = constant;
    nesting -= value.depth();
    return memo.succeeded;
  }

  private boolean unary(char operator) {
    if (isNumber() || operator == '+') {
      constant = Expr.Unary.apply(operator, constant);
      return true;
    }
    boolean negatable = operator == '-' && subtracted != null && specifier == null;
    return negatable && result(subtracted, added, null, -constant);
  }

  private boolean call(Expr.Call call) {
    long[] arguments = new long[call.arguments.size()];
    for (int index = 0; index < arguments.length; index++) {
      if (!visit(call.arguments.get(index)) || !isNumber()) {
        return false;
      }
      arguments[index] = constant;
    }
    return call.function.isDefinedFor(arguments)
        && number(call.function.apply(call.target, arguments));
  }

  /** Combines the result so far, as the left operand, with {@code right}. */
  private boolean applyTo(Operator operator, Expr right) {
    Symbol plus = added;
    Symbol minus = subtracted;
    Specifier suffix = specifier;
    long left = constant;
    if (!visit(right)) {
      return false;
    }
    if (plus == null && minus == null && isNumber()) {
      dividesByZero |= !operator.isDefinedFor(constant);
      return operator.isDefinedFor(constant) && number(operator.apply(left, constant));
    }
    boolean subtracts = operator == Operator.SUBTRACT;
    if (!operator.isAdditive() || (specifier != null && (subtracts || suffix != null))) {
      return false;
    }
    Symbol[] positive = {plus, subtracts ? subtracted : added};
    Symbol[] negative = {minus, subtracts ? added : subtracted};
    Specifier kept = suffix != null ? suffix : specifier;
    long sum = operator.apply(left, constant) + (kept == null ? cancel(positive, negative) : 0);
    if ((positive[0] != null && positive[1] != null)
        || (negative[0] != null && negative[1] != null)) {
      return false;
    }
    return result(
        positive[0] != null ? positive[0] : positive[1],
        negative[0] != null ? negative[0] : negative[1],
        kept,
        sum);
  }

  /** Removes each pair of symbols whose distance is known, and returns the sum of the distances. */
  private long cancel(@Nullable Symbol[] positive, @Nullable Symbol[] negative) {
    long sum = 0;
    for (int pair = 0; usesDistances && pair < 4; pair++) {
      Symbol to = positive[pair / 2];
      Symbol from = negative[pair % 2];
      if (to != null && from != null && measure(to, from)) {
        sum += constant;
        positive[pair / 2] = null;
        negative[pair % 2] = null;
      }
    }
    return sum;
  }

  /** Finds the distance between two labels, or aliases of labels, if it is known. */
  private boolean measure(Symbol to, Symbol from) {
    if (!result(to, null, null, 0) || !resolveAlias() || added == null) {
      return false;
    }
    Fragment end = added.fragment;
    long endOffset = added.offset + constant;
    if (!result(from, null, null, 0) || !resolveAlias() || added == null) {
      return false;
    }
    Fragment start = added.fragment;
    return end != null
        && start != null
        && (end == start || (end.section == start.section && end.placed && start.placed))
        && number(end.address + endOffset - (start.address + added.offset + constant));
  }
}
