package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.machine.LowLevelType;

/** Chooses the type that a rule changes one of an instruction's types to. */
@FunctionalInterface
public interface Mutation {
  LowLevelType apply(Query q);
}
