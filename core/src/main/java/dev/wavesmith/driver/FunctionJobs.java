package dev.wavesmith.driver;

import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Does the same job for each function of a module, on as many threads as there are processors. Jobs
 * keep their results by index, so nothing depends on which thread got which function.
 */
abstract class FunctionJobs implements Runnable {
  /** Below this many instructions in all, starting a thread costs more than it saves. */
  private static final int WORTH_THREADS = 2000;

  private final List<MachineFunction> functions;
  private final AtomicInteger next = new AtomicInteger();
  private final @Nullable Throwable[] failures;

  FunctionJobs(MachineModule module) {
    functions = module.functions();
    failures = new Throwable[functions.size()];
  }

  abstract void process(int index, MachineFunction function);

  /** Runs all jobs, and then throws what the first that failed threw. */
  final void runAll() {
    long instructions = 0;
    for (MachineFunction function : functions) {
      instructions += function.instructionIdLimit();
    }
    int threads =
        instructions < WORTH_THREADS
            ? 1
            : Math.min(functions.size(), Runtime.getRuntime().availableProcessors());
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      Thread helper = new Thread(this, "wavesmith-passes");
      helper.start();
      helpers.add(helper);
    }
    run();
    for (Thread helper : helpers) {
      await(helper);
    }
    for (Throwable failure : failures) {
      if (failure instanceof RuntimeException exception) {
        throw exception;
      } else if (failure instanceof Error error) {
        throw error;
      }
    }
  }

  private static void await(Thread helper) {
    try {
      helper.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while passes were running");
    }
  }

  @Override
  public final void run() {
    for (int index = next.getAndIncrement();
        index < functions.size();
        index = next.getAndIncrement()) {
      try {
        process(index, functions.get(index));
      } catch (RuntimeException | Error failure) {
        failures[index] = failure;
      }
    }
  }
}
