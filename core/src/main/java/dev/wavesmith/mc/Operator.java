package dev.wavesmith.mc;

/** The binary operators, with GNU precedence: a higher number binds more tightly. */
public enum Operator {
  LOGICAL_OR("||", 1),
  LOGICAL_AND("&&", 2),
  EQUAL("==", 3),
  NOT_EQUAL("!=", 3),
  LESS("<", 3),
  LESS_OR_EQUAL("<=", 3),
  GREATER(">", 3),
  GREATER_OR_EQUAL(">=", 3),
  ADD("+", 4),
  SUBTRACT("-", 4),
  OR("|", 5),
  OR_NOT("!", 5),
  XOR("^", 5),
  AND("&", 5),
  MULTIPLY("*", 6),
  DIVIDE("/", 6),
  REMAINDER("%", 6),
  SHIFT_LEFT("<<", 6),
  SHIFT_RIGHT(">>", 6);

  private final String spelling;
  private final int precedence;

  Operator(String spelling, int precedence) {
    this.spelling = spelling;
    this.precedence = precedence;
  }

  public String spelling() {
    return spelling;
  }

  public int precedence() {
    return precedence;
  }

  /** Whether the result has a value: a division by zero has none. */
  public boolean isDefinedFor(long right) {
    return right != 0 || (this != DIVIDE && this != REMAINDER);
  }

  /**
   * The result in wrapping 64-bit arithmetic. A true comparison is -1; a right shift is logical,
   * and a shift by 64 or more leaves zero.
   */
  public long apply(long left, long right) {
    return switch (this) {
      case LOGICAL_OR -> left != 0 || right != 0 ? 1 : 0;
      case LOGICAL_AND -> left != 0 && right != 0 ? 1 : 0;
      case EQUAL -> left == right ? -1 : 0;
      case NOT_EQUAL -> left != right ? -1 : 0;
      case LESS -> left < right ? -1 : 0;
      case LESS_OR_EQUAL -> left <= right ? -1 : 0;
      case GREATER -> left > right ? -1 : 0;
      case GREATER_OR_EQUAL -> left >= right ? -1 : 0;
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case OR -> left | right;
      case OR_NOT -> left | ~right;
      case XOR -> left ^ right;
      case AND -> left & right;
      case MULTIPLY -> left * right;
      case DIVIDE -> areSmall(left, right) ? (int) left / (int) right : left / right;
      case REMAINDER -> areSmall(left, right) ? (int) left % (int) right : left % right;
      case SHIFT_LEFT -> right >>> 6 != 0 ? 0 : left << right;
      case SHIFT_RIGHT -> right >>> 6 != 0 ? 0 : left >>> right;
    };
  }

  /** The quick compiler divides ints in line, but calls the runtime for longs. */
  private static boolean areSmall(long left, long right) {
    return (left | right) >>> 31 == 0;
  }

  boolean isAdditive() {
    return this == ADD || this == SUBTRACT;
  }
}
