package dev.wavesmith.codegen.legalize.rule;

/** A test that decides whether a rule applies. {@link Conditions} has the common ones. */
@FunctionalInterface
public interface Condition {
  boolean holds(Query q);

  default Condition and(Condition other) {
    return q -> holds(q) && other.holds(q);
  }

  default Condition or(Condition other) {
    return q -> holds(q) || other.holds(q);
  }

  default Condition negate() {
    return q -> !holds(q);
  }
}
