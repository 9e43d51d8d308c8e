package dev.wavesmith.check.launch;

import dev.wavesmith.check.finding.Finding;
import dev.wavesmith.lift.Kernel;
import dev.wavesmith.lift.Lifted;
import dev.wavesmith.lift.Program;
import java.util.ArrayList;
import java.util.List;

/** Runs the checks of {@link LaunchRule}. */
public final class LaunchChecks {
  private LaunchChecks() {}

  /** What the symbols, the descriptors and the metadata show by themselves. */
  public static List<Finding> of(Program program) {
    List<Finding> findings = new ArrayList<>();
    for (Kernel kernel : program.kernels()) {
      findings.addAll(new DescriptorCheck(program, kernel).run());
    }
    if (program.file().identity().isHsa()) {
      findings.addAll(new LoaderCheck(program).run());
      findings.addAll(new MetadataCheck(program).run());
    }
    return findings;
  }

  /** What the code of a kernel, with all that it reaches, has against its declarations. */
  public static List<Finding> of(Lifted lifted, Kernel kernel) {
    List<Finding> findings = new KernelCheck(lifted, kernel).run();
    if (lifted.function().blocks().isEmpty()) {
      return findings;
    }
    InitialState initial = new InitialState(kernel.descriptor());
    Writes writes = new Writes(lifted, initial);
    List<Writes.Visitor> checks =
        List.of(
            new LdsCheck(lifted, kernel),
            new ArgumentCheck(lifted, kernel, initial),
            new ScratchCheck(lifted, kernel),
            new InputCheck(lifted, kernel, initial, writes));
    writes.showTo(checks);
    checks.forEach(check -> findings.addAll(check.findings()));
    return findings;
  }
}
