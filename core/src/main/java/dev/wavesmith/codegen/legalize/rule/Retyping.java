package dev.wavesmith.codegen.legalize.rule;

import dev.wavesmith.codegen.legalize.build.Builder;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineInstruction;

/** An {@link Action} that brings one of the instruction's types, T0, T1 or T2, to another. */
@FunctionalInterface
public interface Retyping {
  void apply(Builder b, MachineInstruction mi, int typeIndex, LowLevelType type);
}
