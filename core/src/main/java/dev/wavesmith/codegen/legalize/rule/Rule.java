package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.source.Dialect;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One line of a {@link RuleSet}: a step and when to take it. {@link Rules} makes them. */
public final class Rule {
  private final Step step;
  private final int typeIndex;
  private final @Nullable Mutation mutation;
  private final @Nullable Action action;
  private final @Nullable Condition condition;

  /** The rest of a line that stands for several steps. */
  private final @Nullable Rule alternative;

  private Rule(
      Step step,
      int typeIndex,
      @Nullable Mutation mutation,
      @Nullable Action action,
      @Nullable Condition condition,
      @Nullable Rule alternative) {
    this.step = step;
    this.typeIndex = typeIndex;
    this.mutation = mutation;
    this.action = action;
    this.condition = condition;
    this.alternative = alternative;
  }

  static Rule acting(Step step, @Nullable Action action) {
    return new Rule(step, 0, null, action, null, null);
  }

  static Rule retyping(Step step, int typeIndex, Mutation mutation) {
    return new Rule(step, typeIndex, mutation, null, null, null);
  }

  /** This rule, but only where the condition holds as well. It is asked before earlier ones. */
  public Rule when(Condition also) {
    return new Rule(
        step,
        typeIndex,
        mutation,
        action,
        condition == null ? also : also.and(condition),
        alternative == null ? null : alternative.when(also));
  }

  public Rule when(Feature feature) {
    return when(q -> q.has(feature));
  }

  public Rule when(Dialect.Switch departure) {
    return when(q -> q.has(departure));
  }

  public Rule unless(Condition exception) {
    return when(exception.negate());
  }

  public Rule unless(Feature feature) {
    return when(q -> !q.has(feature));
  }

  /** This rule, but only where T0 is one of these types. */
  public Rule on(LowLevelType... types) {
    return when(Conditions.typeIn(0, types));
  }

  /** One line that tries this rule and then another. */
  public Rule orElse(Rule other) {
    return new Rule(
        step,
        typeIndex,
        mutation,
        action,
        condition,
        alternative == null ? other : alternative.orElse(other));
  }

  public Step step() {
    return step;
  }

  public int typeIndex() {
    return typeIndex;
  }

  /** The type that a step which changes one changes it to. */
  public LowLevelType newType(Query query) {
    return Objects.requireNonNull(mutation).apply(query);
  }

  @Nullable Action action() {
    return action;
  }

  /** The part of this line that applies, or null. */
  @Nullable Rule match(Query query) {
    if (condition == null || condition.holds(query)) {
      return this;
    }
    return alternative == null ? null : alternative.match(query);
  }
}
