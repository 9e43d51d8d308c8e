package dev.wavesmith.passes;

import dev.wavesmith.machine.MachineFunction;

/**
 * One transformation of a machine function. The driver makes a new instance for each function and
 * runs functions in parallel, so a pass may keep state but must change only the function it is
 * given. It refuses a function by throwing an {@link dev.wavesmith.source.InputError}.
 */
public interface Pass {
  void run(MachineFunction function, PassContext context);
}
