package dev.wavesmith.codegen;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.text.MirPrinter;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.machine.verify.VerifierReport;
import dev.wavesmith.machine.verify.Violation;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import java.util.List;

/** One function's way through a stretch of a pipeline, and what it reports on the way. */
final class FunctionRun {
  final Diagnostics diagnostics = new Diagnostics();
  final StringBuilder log = new StringBuilder();
  final long[] nanoseconds;

  private final MachineFunction function;
  private final List<PassInfo> passes;
  private final DriverOptions options;

  /** Whether the verifier has rejected the function. */
  boolean isBroken;

  FunctionRun(MachineFunction function, List<PassInfo> passes, DriverOptions options) {
    this.function = function;
    this.passes = passes;
    this.options = options;
    nanoseconds = new long[passes.size()];
  }

  /**
   * Runs the function passes in a range. It also does this function's share of what comes after the
   * module pass that opens the range, and before the one that ends it.
   */
  void run(int from, int to) {
    PassContext context = options.context(diagnostics, log);
    try {
      if (from == 0) {
        verify("");
      } else {
        finish(passes.get(from - 1));
      }
      for (int i = from; i < to && !diagnostics.hasErrors(); i++) {
        prepare(passes.get(i));
        long start = System.nanoTime();
        run(passes.get(i), context);
        nanoseconds[i] = System.nanoTime() - start;
        finish(passes.get(i));
      }
      if (to < passes.size() && !diagnostics.hasErrors()) {
        prepare(passes.get(to));
      }
    } catch (InputError refusal) {
      diagnostics.add(refusal.diagnostic());
    }
  }

  private void prepare(PassInfo pass) {
    dump(options.printBefore(), "Before", pass.name());
    for (FunctionProperty need : pass.needs()) {
      if (!function.has(need) && pass.isEnabled(options.passOptions())) {
        throw new InputError(
            function.span,
            pass.name()
                + " needs the property "
                + need.mirName()
                + ", which '"
                + function.name()
                + "' lacks");
      }
    }
  }

  private void run(PassInfo info, PassContext context) {
    if (info.isEnabled(context.options()) && info.create() instanceof FunctionPass pass) {
      if (context.get(DebugPadding.ENABLE)) {
        DebugPadding.runPadded(pass, function, context);
      } else {
        pass.run(function, context);
      }
    }
  }

  private void finish(PassInfo pass) {
    function.keepAnalyses(pass.keeps());
    dump(options.printAfter(), "After", pass.name());
    if (options.verifiesEachPass() || pass.name().equals(Pipeline.VERIFIER.name())) {
      verify(pass.name());
    }
  }

  private void verify(String after) {
    // The input is always verified; a pass may say that it leaves a function broken.
    boolean isExcused =
        diagnostics.hasErrors()
            || function.has(FunctionProperty.FAILED_SELECTION)
            || (!after.isEmpty() && function.has(FunctionProperty.FAILS_VERIFICATION));
    List<Violation> violations = isExcused ? List.of() : MachineVerifier.verify(function);
    if (!violations.isEmpty()) {
      isBroken = true;
      log.append(VerifierReport.render(violations, after));
      diagnostics.error(violations.get(0).span(), violations.get(0).message());
    }
  }

  private void dump(List<String> wanted, String when, String pass) {
    if (wanted.contains(pass)) {
      log.append("# *** IR Dump ").append(when).append(' ').append(pass).append(" ***:\n");
      log.append("# Machine code for function ").append(function.name()).append(":\n");
      log.append(MirPrinter.body(function));
      log.append("\n# End machine code for function ").append(function.name()).append(".\n\n");
    }
  }
}
