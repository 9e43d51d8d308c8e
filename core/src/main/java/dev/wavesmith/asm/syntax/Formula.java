package dev.wavesmith.asm.syntax;

import dev.wavesmith.mc.Operator;
import dev.wavesmith.mc.Symbol;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of an expression over numbers and named constants, in postfix order. The parser
 * adds the steps as it folds them. They can then be run again, for the values that the names have
 * later.
 */
final class Formula {
  private Step[] steps = new Step[4];
  private int count;

  /** The result of the last {@link #evaluate} that had one. */
  long value;

  /** An operand to push, an operator for the top two values, or one after the other. */
  private static final class Step {
    boolean hasOperand;
    @Nullable Word name;
    long number;
    @Nullable Operator operator;

    /** The value that this step pushed down, while the formula is evaluated. */
    long covered;

    /** For an operator alone, the step that holds its left operand in {@link #covered}. */
    Step rightStart = this;

    boolean isNumber() {
      return hasOperand && name == null && operator == null;
    }
  }

  void push(long number) {
    operand().number = number;
  }

  void push(Word name) {
    operand().name = name;
  }

  /** Adds an operator, which must be defined for the operands that were pushed last. */
  void apply(Operator operator) {
    Step last = steps[count - 1];
    if (last.isNumber() && steps[count - 2].isNumber()) {
      Step left = steps[--count - 1];
      left.number = operator.apply(left.number, last.number);
    } else if (last.hasOperand && last.operator == null) {
      last.operator = operator;
    } else {
      Step start = startOfTopValue();
      Step step = add();
      step.operator = operator;
      step.rightStart = start;
    }
  }

  void applyUnary(char operator) {
    if (operator == '!') {
      applyTo(Operator.EQUAL, 0);
      applyTo(Operator.AND, 1);
    } else if (operator != '+') {
      applyTo(operator == '-' ? Operator.MULTIPLY : Operator.XOR, -1);
    }
  }

  private void applyTo(Operator operator, long right) {
    push(right);
    apply(operator);
  }

  private Step startOfTopValue() {
    int at = count;
    for (int wanted = 1; wanted > 0; ) {
      Step step = steps[--at];
      wanted += (step.operator != null ? 1 : 0) - (step.hasOperand ? 1 : 0);
    }
    return steps[at];
  }

  private Step operand() {
    Step step = add();
    step.hasOperand = true;
    return step;
  }

  private Step add() {
    if (count == steps.length) {
      steps = Arrays.copyOf(steps, 2 * count);
    }
    Step step = new Step();
    steps[count++] = step;
    return step;
  }

  /** Sets {@link #value}, unless a name is no longer a number or a divisor is now zero. */
  boolean evaluate() {
    long top = 0;
    for (int at = 0; at < count; at++) {
      Step step = steps[at];
      long right = step.number;
      if (step.name != null) {
        Symbol symbol = step.name.symbol;
        if (symbol == null || !symbol.isConstant()) {
          return false;
        }
        right = symbol.constant();
      } else if (!step.hasOperand) {
        right = top;
        top = step.rightStart.covered;
      }
      if (step.operator == null) {
        step.covered = top;
        top = right;
      } else if (step.operator.isDefinedFor(right)) {
        top = step.operator.apply(top, right);
      } else {
        return false;
      }
    }
    value = top;
    return true;
  }
}
