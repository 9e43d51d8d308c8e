package dev.wavesmith.codegen;

import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.source.Jobs;
import java.util.List;

/** Does the same job for each function of a module, in parallel if the module is large enough. */
abstract class FunctionJobs extends Jobs {
  /** Below this many instructions in all, starting a thread costs more than it saves. */
  private static final int WORTH_THREADS = 2000;

  private final List<MachineFunction> functions;

  FunctionJobs(MachineModule module) {
    super(module.functions().size());
    functions = module.functions();
  }

  abstract void process(int index, MachineFunction function);

  @Override
  protected final void process(int index) {
    process(index, functions.get(index));
  }

  final void runAll() {
    long instructions = 0;
    for (MachineFunction function : functions) {
      instructions += function.instructionIdLimit();
    }
    runAll(instructions >= WORTH_THREADS);
  }
}
