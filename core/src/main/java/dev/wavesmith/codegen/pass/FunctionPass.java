package dev.wavesmith.codegen.pass;

import dev.wavesmith.machine.MachineFunction;

/** A pass over one function. Functions run in parallel, so it must change no other. */
public non-sealed interface FunctionPass extends Pass {
  void run(MachineFunction function, PassContext context);
}
