package dev.wavesmith.codegen.pass;

import dev.wavesmith.machine.MachineModule;

/**
 * A pass over a whole module. It runs alone, once every function has been through the passes before
 * it, and may change any of them or add more.
 */
public non-sealed interface ModulePass extends Pass {
  void run(MachineModule module, PassContext context);
}
