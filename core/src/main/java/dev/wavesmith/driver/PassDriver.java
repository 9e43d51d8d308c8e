package dev.wavesmith.driver;

import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.mir.MirPrinter;
import dev.wavesmith.source.Diagnostic;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Runs a pipeline over a module. Functions run in parallel, and what they report is put in the
 * module's order and ends with the first that fails, as if they had run one after another.
 */
public final class PassDriver {
  /**
   * What a run has to say.
   *
   * @param log the dumps that were asked for
   * @param nanoseconds the time that each of the pipeline's passes took, summed over all functions
   */
  public record Outcome(List<Diagnostic> diagnostics, String log, List<Long> nanoseconds) {}

  private PassDriver() {}

  public static Outcome run(MachineModule module, Pipeline pipeline, DriverOptions options) {
    FunctionRun[] runs = new FunctionRun[module.functions().size()];
    new FunctionJobs(module) {
      @Override
      void process(int index, MachineFunction function) {
        runs[index] = new FunctionRun(function, pipeline, options);
        runs[index].run();
      }
    }.runAll();
    List<Diagnostic> diagnostics = new ArrayList<>();
    StringBuilder log = new StringBuilder();
    List<Long> nanoseconds = new ArrayList<>(Collections.nCopies(pipeline.passes().size(), 0L));
    for (FunctionRun run : runs) {
      diagnostics.addAll(run.diagnostics.all());
      log.append(run.log);
      for (int i = 0; i < nanoseconds.size(); i++) {
        nanoseconds.set(i, nanoseconds.get(i) + run.nanoseconds[i]);
      }
      // Like llc, stop at a broken function, but list all that a pass refuses.
      if (run.isBroken) {
        break;
      }
    }
    return new Outcome(diagnostics, log.toString(), nanoseconds);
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
