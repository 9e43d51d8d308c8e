package dev.wavesmith.codegen;

import dev.wavesmith.codegen.pass.ModulePass;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Runs a pipeline over a module. From one module pass to the next, functions run in parallel. What
 * they report is put in the module's order and ends with the first that fails, as if they had run
 * one after another.
 */
public final class PassDriver {
  /**
   * What a run has to say.
   *
   * @param log the dumps that were asked for
   * @param nanoseconds the time that each of the pipeline's passes took, summed over all functions
   */
  public record Outcome(List<Diagnostic> diagnostics, String log, List<Long> nanoseconds) {}

  private final MachineModule module;
  private final List<PassInfo> passes;
  private final DriverOptions options;
  private final Diagnostics diagnostics = new Diagnostics();
  private final StringBuilder log = new StringBuilder();
  private final List<Long> nanoseconds;

  private PassDriver(MachineModule module, List<PassInfo> passes, DriverOptions options) {
    this.module = module;
    this.passes = passes;
    this.options = options;
    nanoseconds = new ArrayList<>(Collections.nCopies(passes.size(), 0L));
  }

  public static Outcome run(MachineModule module, Pipeline pipeline, DriverOptions options) {
    PassDriver driver = new PassDriver(module, pipeline.passes(), options);
    driver.runAll();
    return new Outcome(driver.diagnostics.all(), driver.log.toString(), driver.nanoseconds);
  }

  private void runAll() {
    int from = 0;
    for (int i = 0; i < passes.size() && !diagnostics.hasErrors(); i++) {
      if (passes.get(i).create() instanceof ModulePass pass) {
        runOnFunctions(from, i);
        runOnModule(pass, i);
        from = i + 1;
      }
    }
    if (!diagnostics.hasErrors()) {
      runOnFunctions(from, passes.size());
    }
  }

  private void runOnModule(ModulePass pass, int index) {
    if (diagnostics.hasErrors() || !passes.get(index).isEnabled(options.passOptions())) {
      return;
    }
    long start = System.nanoTime();
    try {
      pass.run(module, options.context(diagnostics, log));
    } catch (InputError refusal) {
      diagnostics.add(refusal.diagnostic());
    }
    nanoseconds.set(index, System.nanoTime() - start);
  }

  private void runOnFunctions(int from, int to) {
    FunctionRun[] runs = new FunctionRun[module.functions().size()];
    new FunctionJobs(module) {
      @Override
      void process(int index, MachineFunction function) {
        runs[index] = new FunctionRun(function, passes, options);
        runs[index].run(from, to);
      }
    }.runAll();
    for (FunctionRun run : runs) {
      diagnostics.addAll(run.diagnostics.all());
      log.append(run.log);
      for (int i = from; i < to; i++) {
        nanoseconds.set(i, nanoseconds.get(i) + run.nanoseconds[i]);
      }
      // Like llc, stop at a broken function, but list all that a pass refuses.
      if (run.isBroken) {
        break;
      }
    }
  }

  /** The documents of a MIR file: the IR, then each function. */
  public static List<TextBuffer> print(MachineModule module, MirPrinter printer) {
    TextBuffer[] documents = new TextBuffer[module.functions().size() + 1];
    documents[0] = new TextBuffer();
    printer.printIr(module, documents[0]);
    new FunctionJobs(module) {
      @Override
      void process(int index, MachineFunction function) {
        documents[index + 1] = new TextBuffer();
        printer.print(function, documents[index + 1]);
      }
    }.runAll();
    return List.of(documents);
  }
}
