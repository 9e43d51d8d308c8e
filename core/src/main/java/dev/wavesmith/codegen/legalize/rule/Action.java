package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.machine.MachineInstruction;

/**
 * Rewrites an instruction with a builder that stands before it. {@link Builder} says what becomes
 * of the instruction afterwards. An action that cannot do its work throws {@link Unsupported}.
 */
@FunctionalInterface
public interface Action {
  void apply(Builder b, MachineInstruction mi);
}
